//! Exports the dialogue, as a sheet for people or as files for a game.

use super::file_picker::FileQuestion;
use super::operation;
use crate::dialogue::Dialogue;
use crate::ops::dialogue::{DialogueExport, ExportFormat, ExportOptions};
use crate::ui::state::{Choices, Dialog, DialogueChoices, View};
use crate::ui::widgets::{Answer, Buttons, Choice, DropDownItem, Form, modal};

const TITLE: &str = "Export the dialogue";

pub fn open(view: &mut View) {
    view.show(DialogueExportForm);
}

struct DialogueExportForm;

impl Dialog for DialogueExportForm {
    fn show(self: Box<Self>, view: &mut View, choices: &mut Choices) -> Option<Box<dyn Dialog>> {
        let choices = &mut choices.dialogue;
        let dialogue = view.dialogue();
        // The language that was chosen last time may have been removed since.
        choices.options.language.take_if(|language| !dialogue.languages.contains(language));
        let answer = modal(view.ctx, TITLE, |ui| {
            Form::show(ui, |form| rows(form, choices, dialogue));
            Buttons::confirm("Export…").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => {
                let options = choices.options.clone();
                let name = format!("{} {}", view.editor.name(), options.format);
                let question = match options.format {
                    ExportFormat::Fmod => FileQuestion::folder(TITLE),
                    _ => FileQuestion::save(TITLE, "Sheet", extensions(choices), &name),
                };
                question.ask(view, |path, view| {
                    let export = DialogueExport { options, output: path.clone() };
                    operation::export(view, &path, export);
                });
            }
            Answer::Cancelled => {}
        }
        None
    }
}

fn extensions(choices: &DialogueChoices) -> &'static [&'static str] {
    match choices.options.format {
        ExportFormat::Json => &["json"],
        ExportFormat::Po => &["po"],
        ExportFormat::Regions => &["csv"],
        ExportFormat::Wwise => &["txt", "tsv"],
        ExportFormat::Unreal => &["py"],
        _ if choices.csv => &["csv", "xlsx"],
        _ => &["xlsx", "csv"],
    }
}

fn rows(form: &mut Form, choices: &mut DialogueChoices, dialogue: &Dialogue) {
    let options = &mut choices.options;
    form.choice("Format", &mut options.format, "Chooses what is exported. Cut lines are left out.");
    form.note(&options.format.help());
    if dialogue.lines().next().is_none() {
        form.warning("The project has no lines yet. Import a sheet, or write a scene.");
    }
    if !matches!(options.format, ExportFormat::Cast | ExportFormat::Json) {
        language_row(form, options, dialogue);
    }
    if options.format.is_for_recording() {
        let help = "Lists only the lines that are missing, stale, scratch or to be re-recorded.";
        form.switch("Pick-ups only", &mut options.changed_only, help);
    }
    if options.format == ExportFormat::Wwise {
        form.choice(
            "Events",
            &mut options.wwise_events,
            "Chooses how the game asks Wwise for a line.",
        );
    }
    if options.for_a_game().is_some() {
        let help = "Each line that has no take gets a synthetic one, and is listed as synthetic.";
        form.switch("Synthetic speech", &mut options.speech, help);
        if options.format == ExportFormat::Fmod {
            form.note("The takes are copied to audio-table, in the folder that you choose.");
        } else if options.format != ExportFormat::Json || options.speech {
            form.note("The other files go beside the one that you name.");
        }
        return;
    }
    if !matches!(options.format, ExportFormat::Po | ExportFormat::Regions) {
        file_row(form, &mut choices.csv);
    }
    if options.names_files() {
        file_name_note(form, dialogue);
    }
}

/// Shows one of the names that the export is about to freeze, while they can still be changed.
fn file_name_note(form: &mut Form, dialogue: &Dialogue) {
    if let Some(entry) = dialogue.uncut_lines().find(|entry| entry.line.file_name.is_none()) {
        let example = dialogue.file_name(entry, dialogue.source_language());
        form.note(&format!(
            "This gives each line a file name that it then keeps, such as {example}. For other \
             names, first change File names under Languages, tags and files."
        ));
    }
}

fn file_row(form: &mut Form, csv: &mut bool) {
    let items = [
        DropDownItem::new(false, "Excel workbook")
            .with_help("A workbook keeps ids such as 0012 as they are."),
        DropDownItem::new(true, "CSV").with_help("The file is UTF-8 text, separated by commas."),
    ];
    let help = "A workbook has a tab for each performer or language.";
    form.either("File type", csv, &items, help);
}

fn language_row(form: &mut Form, options: &mut ExportOptions, dialogue: &Dialogue) {
    let default = match options.format {
        ExportFormat::Script | ExportFormat::Regions | ExportFormat::Po | ExportFormat::Unreal => {
            dialogue.source_language()
        }
        _ => "All",
    };
    let others = dialogue.languages.iter().filter(|language| *language != default);
    let named = others.map(|language| DropDownItem::new(Some(language.clone()), language));
    let choices = [DropDownItem::new(None, default)].into_iter().chain(named);
    let shown = options.language.as_deref().unwrap_or(default);
    if let Some(language) =
        form.pick("Language", shown, choices, "Chooses the language that is exported.")
    {
        options.language = language;
    }
}
