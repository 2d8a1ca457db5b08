//! The choices for a dialogue export.

use egui::Ui;

use crate::dialogue::Dialogue;
use crate::ops::dialogue::{ExportFormat, ExportOptions};
use crate::ui::widgets::{Choice, Form};

#[derive(Default)]
pub struct DialogueExport {
    pub export: ExportOptions,
    csv: bool,
}

impl DialogueExport {
    pub fn extensions(&self) -> &'static [&'static str] {
        match self.export.format {
            ExportFormat::Json => &["json"],
            ExportFormat::Wwise => &["txt", "tsv"],
            ExportFormat::Unreal => &["py"],
            _ if self.csv => &["csv", "xlsx"],
            _ => &["xlsx", "csv"],
        }
    }

    pub fn show(&mut self, ui: &mut Ui, dialogue: &Dialogue) {
        let export = &mut self.export;
        export.language.take_if(|language| !dialogue.languages.contains(language));
        Form::show(ui, |form| {
            form.choice("What", &mut export.format, "Cut lines are left out.");
            form.note(&export.format.help(), false);
            if export.format == ExportFormat::Json {
                return;
            }
            if export.format != ExportFormat::Cast {
                let all = if matches!(export.format, ExportFormat::Script | ExportFormat::Unreal) {
                    dialogue.source_language()
                } else {
                    "All"
                };
                let languages = dialogue
                    .languages
                    .iter()
                    .filter(|it| *it != all)
                    .map(|it| (Some(it.clone()), it.clone(), String::new()));
                let options = [(None, all.to_owned(), String::new())].into_iter().chain(languages);
                if let Some(language) = form.pick(
                    "Language",
                    export.language.as_deref().unwrap_or(all),
                    options,
                    "Which to write.",
                ) {
                    export.language = language;
                }
            }
            if export.format == ExportFormat::Script {
                form.switch(
                    "Changed only",
                    &mut export.changed_only,
                    "Pick-ups: lines that are missing, stale, scratch or to be re-recorded.",
                );
            }
            if export.format == ExportFormat::Wwise {
                let kinds = [
                    (
                        false,
                        "Dialogue events",
                        "One for each wave. Wwise picks the line by speaker and listener.",
                    ),
                    (true, "Play events", "One for each context. The game picks."),
                ];
                form.kind(
                    "Events",
                    &mut export.play_events,
                    kinds,
                    |it| *it,
                    "How the game asks for a line.",
                );
            }
            if export.for_a_game().is_some() {
                return form.note("The other files go beside the one that you name.", false);
            }
            let kinds = [
                (false, "Excel workbook", "Safest for ids such as 0012."),
                (true, "CSV", "UTF-8, with commas."),
            ];
            form.kind(
                "File",
                &mut self.csv,
                kinds,
                |it| *it,
                "A workbook has a tab for each performer or language.",
            );
            if export.names_files() {
                form.note("Each line keeps the file name printed here from now on.", false);
            }
        });
    }
}
