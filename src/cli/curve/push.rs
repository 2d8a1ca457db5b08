//! `curve push`.

use std::process::ExitCode;

use clap::Args;
use clap::error::ErrorKind;
use strum::VariantArray;

use super::fitting::FittingFlags;
use crate::cli::output::{CommandResult, Failure, print_outcome, say, say_all, warn};
use crate::cli::profile::{ProfileFlags, pick_profile};
use crate::cli::runner::{Saving, run_on};
use crate::cli::values::number;
use crate::curve::PITCH;
use crate::doppler::AttenuationCurve;
use crate::exchange::wwise::waapi::DEFAULT_URL;
use crate::ops::Inputs;
use crate::ops::export::{AttenuationTarget, PitchTarget, PushTarget, PushedCurve, WwiseAddress};
use crate::project::{Document, Project};
use crate::units::{Cents, Seconds};

/// The flags of `passby curve push`.
#[derive(Args)]
pub struct Push {
    #[command(flatten)]
    profile: ProfileFlags,
    /// The Wwise object to change, by its path or GUID [default: the profile's object, or the ShareSet with the attenuation's name]
    #[arg(long, value_name = "WWISE_OBJECT")]
    to: Option<String>,
    /// The address of the Wwise Authoring API
    #[arg(long, default_value = DEFAULT_URL)]
    url: String,
    #[command(flatten)]
    fitting: FittingFlags,
    /// How long to wait for each answer
    #[arg(long, value_name = "S", default_value_t = WwiseAddress::DEFAULT_TIMEOUT, value_parser = number::<Seconds>(WwiseAddress::TIMEOUT))]
    timeout: Seconds,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Push {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.profile.project)?;
        let project = document.project();
        let target = match &self.fitting.attenuation {
            Some(name) => PushTarget::Attenuation(self.attenuation_target(project, name)?),
            None => PushTarget::Pitch(self.pitch_target(project)?),
        };
        let push = target.review(&Inputs::of(&document))?;
        say_all(push.steps())?;
        push.warnings().iter().for_each(warn);
        if self.dry_run {
            say("Dry run: nothing was changed")?;
            return Ok(ExitCode::SUCCESS);
        }
        print_outcome(&run_on(&mut document, push, Saving::IfPossible)?)
    }

    fn address(&self) -> WwiseAddress {
        WwiseAddress { url: self.url.clone(), timeout: self.timeout }
    }

    fn pitch_target(&self, project: &Project) -> Result<PitchTarget, Failure> {
        let (id, profile) = pick_profile(project, self.profile.profile.as_deref())?;
        let known_object = Some(profile.wwise_object.clone()).filter(|object| !object.is_empty());
        let Some(object) = self.to.clone().or(known_object) else {
            let message = "the profile has no Wwise object, so --to <WWISE_OBJECT> is required\n";
            clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit()
        };
        let tolerance = Cents(self.fitting.tolerance(&PITCH)?);
        Ok(PitchTarget {
            address: self.address(),
            profile: id,
            object,
            tolerance,
            range: self.fitting.range,
        })
    }

    fn attenuation_target(
        &self,
        project: &Project,
        name: &str,
    ) -> Result<AttenuationTarget, Failure> {
        let mut curves = Vec::new();
        for &which in AttenuationCurve::VARIANTS {
            if self.fitting.curve.is_none_or(|only| only == which) {
                curves.push(PushedCurve {
                    which,
                    tolerance: self.fitting.tolerance(which.domain())?,
                });
            }
        }
        Ok(AttenuationTarget {
            address: self.address(),
            attenuation: project.attenuations.find(name)?.0,
            object: self.to.clone().unwrap_or_default(),
            curves,
        })
    }
}
