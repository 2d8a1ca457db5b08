//! Everything that a game needs, written into its folder: an engine's code, and the project's data.
//!
//! [`assets`] gathers the data in a form that suits any engine. Each engine's [`Layout`] puts it
//! beside its code as a [`Package`], and [`writing`] treats all packages alike.

mod assets;
mod dialogue;
mod godot;
mod layout;
mod manifest;
mod sample;
mod unity;
mod unreal;
mod writing;

use std::path::Path;

use strum::EnumMessage;

use crate::ops::{Error, Inputs, Progress};
use crate::project::Engine;
use crate::units::counted;
use layout::{Cargo, Layout};
pub(super) use writing::Package;
use writing::PackageFile;

/// Makes every file of the package for a game in `folder`, and writes none.
pub(super) fn plan(
    engine: Engine,
    inputs: &Inputs,
    folder: &Path,
    progress: &Progress,
) -> Result<Package, Error> {
    let layout = layout_of(engine);
    let project = &inputs.project;
    let mut warnings = Vec::new();
    let assets = assets::gather(inputs, &progress.part(0, 2), &mut warnings)?;
    let dialogue = dialogue::gather(project, layout, folder, &progress.part(1, 2))?;
    warnings.extend(dialogue.losses.warnings());
    warnings.extend(folder_warning(engine, folder));
    let cargo = Cargo { project, assets: &assets, dialogue: &dialogue };
    let mut data = layout.data(&cargo, &mut warnings)?;
    data.push(PackageFile::new("not-exported.md", Some(dialogue.losses.report())));
    data.extend(dialogue.takes);
    Ok(Package {
        code: layout.code(),
        data_folder: layout.data_folder(),
        data,
        detail: format!("{}, {}", assets::describe(&assets), counted(dialogue.line_count, "line")),
        warnings,
    })
}

/// Says so if `folder` does not look like the top folder of a game in that engine.
pub(crate) fn folder_warning(engine: Engine, folder: &Path) -> Option<String> {
    let missing = layout_of(engine).missing_from(folder)?;
    Some(format!(
        "{} has no {missing}; the package works only in the top folder of the {} project",
        folder.display(),
        engine.get_message().unwrap_or_default()
    ))
}

fn layout_of(engine: Engine) -> &'static dyn Layout {
    match engine {
        Engine::Godot => &godot::Godot,
        Engine::Unity => &unity::Unity,
        Engine::Unreal => &unreal::Unreal,
    }
}
