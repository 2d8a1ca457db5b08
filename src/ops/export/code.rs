//! The folder for the game's programmer.

use std::path::Path;

use super::bundle::{Bundle, Needs, OutputFile};
use super::warnings::parameter_name_warning;
use crate::dialogue::unique_identifier;
use crate::doppler::{Profile, World};
use crate::entity::digest;
use crate::exchange::game_code;
use crate::files;
use crate::project::{CodeLanguage, Project};

const SETTINGS_SUFFIX: &str = ".doppler.txt";

/// Returns the digest of the settings that the game's code computes the ratio with.
pub fn settings_digest(profile: &Profile, world: &World) -> u64 {
    digest(game_code::ratio_settings(profile, world))
}

pub fn bundle(
    project: &Project,
    profile: &Profile,
    language: CodeLanguage,
    folder: &Path,
) -> Bundle {
    let world = &project.world;
    let game_code::Sources { library, self_check } = game_code::sources(language);
    let name = unique_identifier(&profile.name);
    // With middleware the game never evaluates the curve, and the digest covers the other settings.
    let settings_need =
        if profile.target.is_middleware() { Needs::Nothing } else { Needs::GameBuild };
    let file = |name: &str, text: &str, needs| OutputFile::new(folder.join(name), text, needs);
    let files = vec![
        file(library.name, library.text, Needs::GameBuild),
        file(
            &format!("{name}{SETTINGS_SUFFIX}"),
            &game_code::settings(profile, world),
            settings_need,
        ),
        file(&format!("{name}.test.txt"), &game_code::test_values(profile, world), Needs::Nothing),
        file(self_check.name, self_check.text, Needs::Nothing),
        file("PASSBY.md", game_code::GUIDE, Needs::Nothing),
    ];
    let mut warnings = Vec::from_iter(parameter_name_warning(profile));
    warnings.extend(stray_settings_warnings(project, folder));
    Bundle {
        folder: Some(folder.to_owned()),
        files,
        warnings,
        digest: settings_digest(profile, world),
        ..Bundle::default()
    }
}

/// Returns a warning for each file of settings that a renamed or deleted profile has left behind.
fn stray_settings_warnings(project: &Project, folder: &Path) -> Vec<String> {
    let is_known = |name: &str| {
        project.profiles.values().any(|profile| unique_identifier(&profile.name) == name)
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| files::file_name(&entry.path())).collect();
    names.retain(|name| name.strip_suffix(SETTINGS_SUFFIX).is_some_and(|name| !is_known(name)));
    names.sort();
    let warning = |name| {
        format!(
            "{name} belongs to no profile, so a game that loads it gets old settings; delete it"
        )
    };
    names.into_iter().map(warning).collect()
}
