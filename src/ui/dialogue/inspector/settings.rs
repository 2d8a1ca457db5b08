//! Languages, tags, and what is expected of recordings.

use egui::Ui;

use crate::dialogue::{Delivery, Dialogue, DialogueError, LinkedFolder, check_template};
use crate::files;
use crate::ui::state::View;
use crate::ui::widgets::{Form, NumberField};

type Rename = fn(&mut Dialogue, Option<&str>, &str) -> Result<(), DialogueError>;
type Remove = fn(&mut Dialogue, &str) -> Result<(), DialogueError>;

pub fn show(ui: &mut Ui, view: &mut View) {
    let dialogue = view.dialogue();
    names(
        ui,
        view,
        ("Languages", "Language"),
        &dialogue.languages,
        Dialogue::add_or_rename_language,
        Dialogue::remove_language,
    );
    names(
        ui,
        view,
        ("Tags", "Tag"),
        &dialogue.tags,
        Dialogue::add_or_rename_tag,
        Dialogue::remove_tag,
    );

    let mut delivery = dialogue.delivery.clone();
    let edit = Form::section(ui, "Recordings", (), |form| {
        let help = "Of {line}, {scene}, {wave}, {speaker}, {listeners}, {number} and {language}. \
                    A line keeps the name that it had on its first recording script.";
        form.text("File names", &mut delivery.template, "", help);
        let help = "A translation that runs longer than the source by more than this is flagged.";
        form.number(
            NumberField::new(Delivery::LENGTH_LIMIT, 0.2),
            &mut delivery.length_limit,
            help,
        );
        let help = "A take further than this from the median of its voice is flagged. Mono counts as one channel.";
        form.number(
            NumberField::new(Delivery::LOUDNESS_LIMIT, 0.1),
            &mut delivery.loudness_limit,
            help,
        );
        delivery.folders.retain(|LinkedFolder { language, path: folder }| {
            let help = format!(
                "{}\nForgetting it keeps its takes, and stops listing its orphans.",
                folder.display()
            );
            let label = format!("Folder ({language})");
            let forget = [((), "Forget".to_owned(), String::new())];
            form.scope(folder, |form| {
                form.pick(&label, &files::file_name(folder), forget, &help).is_none()
            })
        });
    });
    if let Some(name) = edit {
        view.edit_dialogue(name, move |dialogue| {
            check_template(&delivery.template).map(|()| dialogue.delivery = delivery)
        });
    }
}

/// A field for each name and an empty one for the next. Clearing a field removes the name.
fn names(
    ui: &mut Ui,
    view: &mut View,
    (title, noun): (&str, &str),
    all: &[String],
    rename: Rename,
    remove: Remove,
) {
    Form::section(ui, title, (), |form| {
        for (index, old) in all.iter().cloned().map(Some).chain([None]).enumerate() {
            let label = match (&old, index, noun) {
                (None, ..) => format!("New {}", noun.to_lowercase()),
                (_, 0, "Language") => "Source".to_owned(),
                _ => format!("{noun} {}", index + 1),
            };
            let mut name = old.clone().unwrap_or_default();
            if form.text(
                &label,
                &mut name,
                "Type to add",
                "Renaming keeps every link. Clear the field to remove it.",
            ) {
                view.edit_dialogue(format!("Change {}", title.to_lowercase()), move |dialogue| {
                    match (old.as_deref(), name.trim()) {
                        (Some(old), "") => remove(dialogue, old),
                        (old, name) => rename(dialogue, old, name),
                    }
                });
            }
        }
    });
}
