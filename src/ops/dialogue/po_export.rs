//! Exporting the dialogue as PO files, for translators and for Unreal's localisation.

use std::path::Path;

use crate::exchange::script_sheet::po;
use crate::files;
use crate::ops::disk::create_folder;
use crate::ops::output_name::{check_extension, names_folder};
use crate::ops::{Error, Inputs, Outcome, Progress};
use crate::units::counted;

/// Writes one language to a file, by default the source language. A folder gets every language by
/// default, laid out as a localisation target of Unreal's is: `Game/fr/Game.po`.
pub(super) fn export_po(
    inputs: &Inputs,
    language: Option<&str>,
    output: &Path,
    progress: &Progress,
    outcome: &mut Outcome,
) -> Result<(), Error> {
    let dialogue = &inputs.project.dialogue;
    let is_folder = names_folder(output);
    if !is_folder {
        check_extension(output, po::EXTENSIONS, outcome)?;
    }
    let languages = match language {
        None if is_folder => dialogue.languages.iter().map(String::as_str).collect(),
        _ => vec![dialogue.language(language)?],
    };
    let name = files::file_stem(&files::absolute(output));
    let file_of = |language: &str| match is_folder {
        true => output.join(files::legal_name(language)).join(format!("{name}.po")),
        false => output.to_owned(),
    };
    for language in &languages {
        inputs.protect_from(&file_of(language))?;
    }

    progress.commit()?;
    let mut sourceless_lines = Vec::new();
    for language in languages {
        let file = file_of(language);
        let catalogue = po::write(dialogue, language, &name);
        if let Some(folder) = file.parent().filter(|_| is_folder) {
            create_folder(folder)?;
        }
        files::write_bytes(&file, catalogue.text.as_bytes())?;
        let lines = counted(catalogue.line_count, "line");
        outcome.results.push(format!("Wrote {}: {lines} in {language}", file.display()));
        outcome.files.push(file);
        sourceless_lines = catalogue.sourceless_lines;
    }
    if let Some(first) = sourceless_lines.first() {
        outcome.warnings.push(format!(
            "left out {} with no text in {}, first {first}",
            counted(sourceless_lines.len(), "line"),
            dialogue.source_language()
        ));
    }
    Ok(())
}
