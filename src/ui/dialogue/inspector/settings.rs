//! Languages, tags, and what is expected of recordings.

use egui::Ui;

use crate::dialogue::{
    Delivery, Dialogue, DialogueError, LinkedFolder, Specification, SubtitleLimits, check_template,
};
use crate::files;
use crate::ui::state::View;
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::{Decibels, Setting};

/// A section with a field for each name, and an empty one for the next.
struct NameList {
    title: &'static str,
    noun: &'static str,
    /// The label of the first field, if that name has a special role.
    first_label: Option<&'static str>,
    add_or_rename: fn(&mut Dialogue, Option<&str>, &str) -> Result<(), DialogueError>,
    remove: fn(&mut Dialogue, &str) -> Result<(), DialogueError>,
}

const LANGUAGES: NameList = NameList {
    title: "Languages",
    noun: "Language",
    first_label: Some("Source"),
    add_or_rename: Dialogue::add_or_rename_language,
    remove: Dialogue::remove_language,
};

const TAGS: NameList = NameList {
    title: "Tags",
    noun: "Tag",
    first_label: None,
    add_or_rename: Dialogue::add_or_rename_tag,
    remove: Dialogue::remove_tag,
};

pub fn show(ui: &mut Ui, view: &mut View) {
    let dialogue = view.dialogue();
    LANGUAGES.show(ui, view, &dialogue.languages);
    TAGS.show(ui, view, &dialogue.tags);

    let mut delivery = dialogue.delivery.clone();
    let edit = Form::section(ui, "Recordings", (), |form| delivery_rows(form, &mut delivery));
    if let Some(name) = edit {
        view.try_edit_dialogue(name, move |dialogue| -> Result<(), DialogueError> {
            check_template(&delivery.template)?;
            dialogue.delivery = delivery;
            Ok(())
        });
    }
    let mut limits = dialogue.subtitles;
    if let Some(name) = Form::section(ui, "Subtitles", (), |form| subtitle_rows(form, &mut limits))
    {
        view.edit_dialogue(name, move |dialogue| dialogue.subtitles = limits);
    }
}

fn delivery_rows(form: &mut Form, delivery: &mut Delivery) {
    let help = "Each line's file is named from this template. It can use {line}, {scene}, {wave}, \
        {speaker}, {listeners}, {number} and {language}. \
        A line keeps the name that it had on its first recording script.";
    form.text("File names", &mut delivery.template, "", help);
    delivery.folders.retain(|folder| !folder_row(form, folder));
    form.more("What a take is checked for", &[], |form| limit_rows(form, delivery));
}

fn limit_rows(form: &mut Form, delivery: &mut Delivery) {
    let help = "A translation that runs longer than the source by more than this is flagged.";
    form.number(NumberField::new(Delivery::LENGTH_LIMIT, 0.2), &mut delivery.length_limit, help);
    specification_rows(form, &mut delivery.specification);
    let help = "A take further than this from the loudness above is flagged. Mono counts as one \
        channel.";
    let field = NumberField::new(Delivery::LOUDNESS_LIMIT, 0.1);
    form.number(field, &mut delivery.loudness_limit, help);
}

fn specification_rows(form: &mut Form, specification: &mut Specification) {
    let Specification { rate, bits, channels, loudness, peak, silence } = specification;
    let help = "A take with a longer silence at either end is flagged.";
    form.number(NumberField::new(Specification::SILENCE, 0.02), silence, help);
    let help = "A take in another format is flagged. While this is off, takes are compared with the \
        format that most of them have.";
    let usual = "Like the rest";
    form.optional(NumberField::new(Specification::RATE, 100.0), rate, 48_000, usual, help);
    form.optional(NumberField::new(Specification::BITS, 0.1), bits, 24, usual, help);
    form.optional(NumberField::new(Specification::CHANNELS, 0.05), channels, 1, usual, help);
    let help = "A take with a higher true peak is flagged.";
    form.optional(
        NumberField::new(Specification::PEAK, 0.1),
        peak,
        Decibels(-1.0),
        "No limit",
        help,
    );
    let help = "Each take should be this loud. While this is off, a take is compared with the \
        others of its voice.";
    let field = NumberField::new(Specification::LOUDNESS, 0.1);
    form.optional(field, loudness, -23.0, "Like its voice", help);
}

fn subtitle_rows(form: &mut Form, limits: &mut SubtitleLimits) {
    let help = "Passby warns of a subtitle with more characters than this for each second of its \
        recording. A Chinese, Japanese or Korean character counts as two.";
    let field = NumberField::new(SubtitleLimits::READING_SPEED, 0.1);
    form.optional(field, &mut limits.reading_speed, 17.0, "No limit", help);
    let help =
        "Passby warns of a subtitle with more characters than this in one row, spaces included.";
    let field =
        NumberField::new(Setting { name: "Letters per row", ..SubtitleLimits::LINE_LENGTH }, 0.2);
    form.optional(field, &mut limits.line_length, 42, "No limit", help);
    if limits.line_length.is_some() {
        let help = "Set this if the game wraps subtitles by itself. Passby then warns only of \
            one that needs more rows than this.";
        let field =
            NumberField::new(Setting { name: "Rows allowed", ..SubtitleLimits::ROWS }, 0.05);
        form.optional(field, &mut limits.rows, 2, "No wrapping", help);
    }
}

/// Shows a linked folder, and returns whether the user has chosen to forget it.
fn folder_row(form: &mut Form, LinkedFolder { language, path }: &LinkedFolder) -> bool {
    let label = format!("Folder ({language})");
    let help = format!(
        "{}\nIf you forget this folder, its takes stay linked and its unused files are not listed.",
        path.display()
    );
    let forget = [DropDownItem::new((), "Forget")];
    form.scope(path, |form| form.pick(&label, &files::file_name(path), forget, &help)).is_some()
}

impl NameList {
    fn show(&self, ui: &mut Ui, view: &mut View, names: &[String]) {
        Form::section(ui, self.title, (), |form| {
            for (index, name) in names.iter().enumerate() {
                let label = match self.first_label {
                    Some(label) if index == 0 => label.to_owned(),
                    _ => format!("{} {}", self.noun, index + 1),
                };
                self.row(form, view, &label, Some(name.clone()));
            }
            self.row(form, view, &format!("New {}", self.noun.to_lowercase()), None);
        });
    }

    /// Shows the field for the name `old`, or for a new one. Clearing a field removes the name.
    fn row(&self, form: &mut Form, view: &mut View, label: &str, old: Option<String>) {
        let mut name = old.clone().unwrap_or_default();
        let help = match old {
            Some(_) => "If you change the name, whatever uses it follows. Clear it to remove it.",
            None => "Type a name and press Enter to add it.",
        };
        if !form.text(label, &mut name, "Type to add", help) {
            return;
        }
        let &Self { title, add_or_rename, remove, .. } = self;
        let edit_name = format!("Change {}", title.to_lowercase());
        view.try_edit_dialogue(edit_name, move |dialogue| match old.as_deref() {
            Some(old) if name.trim().is_empty() => remove(dialogue, old),
            old => add_or_rename(dialogue, old, name.trim()),
        });
    }
}
