//! The flags that name a project and one of its profiles.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::output::{Failure, note};
use crate::doppler::Profile;
use crate::entity::Id;
use crate::project::{Document, Project};

const DEFAULT_PROFILE: &str = "default";

/// The flags that name a project and one of its profiles.
#[derive(Args)]
pub struct ProfileFlags {
    /// The project's .passby file
    pub project: PathBuf,
    /// The profile to use [default: the one named "default", or else the first]
    #[arg(long, value_name = "NAME")]
    pub profile: Option<String>,
}

impl ProfileFlags {
    /// Opens the project, for a command that only reads the profile.
    pub fn read(&self) -> Result<Arc<Profile>, Failure> {
        let document = Document::open(&self.project)?;
        Ok(pick_profile(document.project(), self.profile.as_deref())?.1.clone())
    }
}

/// Returns the profile called `name`. Without a name it picks one, and says so if there is a choice.
pub fn pick_profile<'a>(
    project: &'a Project,
    name: Option<&str>,
) -> Result<(Id<Profile>, &'a Arc<Profile>), Failure> {
    let profiles = &project.profiles;
    if name.is_none()
        && profiles.named(DEFAULT_PROFILE).is_none()
        && let Some((id, first)) = profiles.iter().next()
    {
        if profiles.len() > 1 {
            note(format_args!("Using the profile \"{}\"; --profile picks another", first.name));
        }
        return Ok((id, first));
    }
    Ok(profiles.find(name.unwrap_or(DEFAULT_PROFILE))?)
}
