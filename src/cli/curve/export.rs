//! `curve export`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::fitting::FittingFlags;
use crate::cli::export::RememberFlag;
use crate::cli::output::{CommandResult, Failure, warn_unless};
use crate::cli::profile::{ProfileFlags, pick_profile};
use crate::cli::values::choice;
use crate::curve::PITCH;
use crate::ops::export::GameExport;
use crate::project::{AttenuationExport, CurveFormat, Document, ExportContent, Project};
use crate::units::Cents;

/// The flags of `passby curve export`.
#[derive(Args)]
#[command(group(ArgGroup::new("of_attenuation").arg("attenuation").requires("curve")))]
pub struct Export {
    #[command(flatten)]
    profile: ProfileFlags,
    /// The format to write
    #[arg(long, value_parser = choice::<CurveFormat>())]
    format: CurveFormat,
    #[command(flatten)]
    fitting: FittingFlags,
    /// For wwise: the path or GUID that the requests are aimed at [default: the profile's object or a placeholder; for an attenuation, a ShareSet of its name]
    #[arg(long, value_name = "WWISE_OBJECT")]
    to: Option<String>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Export {
    pub fn run(self) -> CommandResult {
        let document = Document::open(&self.profile.project)?;
        let content = self.content(document.project())?;
        warn_unless(
            self.format == CurveFormat::Wwise,
            "to --format wwise",
            &[("--to", self.to.is_some())],
        );
        self.remember.run(document, GameExport { content, output: self.output })
    }

    fn content(&self, project: &Project) -> Result<ExportContent, Failure> {
        if let Some((name, curve)) = self.fitting.attenuation.as_ref().zip(self.fitting.curve) {
            return Ok(ExportContent::Attenuation(AttenuationExport {
                attenuation: project.attenuations.find(name)?.0,
                curve,
                format: self.format,
                tolerance: self.fitting.tolerance(curve.domain())?,
                object: self.to.clone().unwrap_or_default(),
            }));
        }
        let (id, profile) = pick_profile(project, self.profile.profile.as_deref())?;
        Ok(ExportContent::Curve {
            profile: id,
            format: self.format,
            tolerance: Cents(self.fitting.tolerance(&PITCH)?),
            range: self.fitting.range,
            object: self.to.as_ref().unwrap_or(&profile.wwise_object).clone(),
        })
    }
}
