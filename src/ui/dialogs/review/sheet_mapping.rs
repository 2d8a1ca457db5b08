//! The rows of a form that say what each column of a sheet holds.

use super::tabs::tab_rows;
use crate::exchange::script_sheet::{Dialect, Field, MappedColumn, Mapping, Script, column_name};
use crate::files::{Row, Table};
use crate::ui::widgets::{Choice, DropDownItem, Form, variant_items};

/// Any of this many rows from the top can be picked as the header.
const MAX_HEADER_CHOICES: usize = 30;
/// A row is shown by this many of its first characters.
const ROW_LABEL_CHARACTERS: usize = 40;

/// What a column can be said to hold.
struct ColumnRole {
    field: Field,
    /// The language, for a column that holds the text in one of several.
    language: Option<String>,
}

/// Shows the rows. `languages` are the project's, each of which a column may be the text of.
pub fn script_rows(
    form: &mut Form,
    script: &mut Script,
    shown_tab: &mut usize,
    languages: &[String],
) {
    tab_rows(form, script, shown_tab);
    if script.tabs[*shown_tab].is_recalled() {
        form.note("These columns are mapped as they were last time.");
        if form.button("Forget the mapping", "Lets Passby guess again what the columns hold.") {
            script.forget_mapping(*shown_tab);
        }
    }
    let tab = &script.tabs[*shown_tab];
    let mut mapping = tab.mapping.clone();
    if tab.is_read {
        form.scope(*shown_tab, |form| mapping_rows(form, &tab.table, &mut mapping, languages));
    }
    if mapping != tab.mapping {
        script.remap(*shown_tab, mapping);
    }
}

fn mapping_rows(form: &mut Form, table: &Table, mapping: &mut Mapping, languages: &[String]) {
    let kind = strum::EnumMessage::get_message(&mapping.dialect).unwrap_or_default();
    form.note(&format!("Read as {kind}."));
    if mapping.dialect == Dialect::Cast {
        form.note("Each column besides voice, actor, gender, plurality and performer is a tag.");
        return;
    }
    if mapping.dialect == Dialect::Po {
        language_row(form, mapping);
        default_speaker_row(form, mapping);
        return;
    }
    if mapping.dialect == Dialect::Plain
        && let Some(index) = header_row(form, table, mapping.header_index)
        && let Ok(guessed) = Mapping::guess_from_row(table, index, languages)
    {
        *mapping = guessed;
    }
    for index in 0..mapping.columns.len() {
        let picked =
            form.scope(index, |form| column_row(form, index, &mapping.columns[index], languages));
        if let Some(ColumnRole { field, language }) = picked {
            mapping.assign(index, field, language);
        }
    }
    form.ui.separator();
    option_rows(form, mapping);
}

/// Returns the index of a row, among those that are not blank, if one is picked as the header.
fn header_row(form: &mut Form, table: &Table, current: usize) -> Option<usize> {
    let label = |row: Row| {
        let cells: Vec<&str> = row.texts().filter(|text| !text.is_empty()).collect();
        let start: String =
            cells.join(", ").replace('\n', " ").chars().take(ROW_LABEL_CHARACTERS).collect();
        format!("{}: {start}", row.number())
    };
    let rows = table.rows().take(MAX_HEADER_CHOICES).enumerate();
    let items = rows.map(|(index, row)| DropDownItem::new(index, label(row)));
    let shown = format!("Row {}", table.rows().nth(current)?.number());
    form.pick("Header", &shown, items, "This row has the titles of the columns.")
}

fn column_row(
    form: &mut Form,
    index: usize,
    column: &MappedColumn,
    languages: &[String],
) -> Option<ColumnRole> {
    let text_in = |language: &str| format!("Text in {language}");
    let fields = variant_items().map(|item| item.map(|field| ColumnRole { field, language: None }));
    let texts = languages.iter().map(|language| {
        let role = ColumnRole { field: Field::Text, language: Some(language.clone()) };
        DropDownItem::new(role, text_in(language))
    });
    let current = column.language.as_deref().map_or(column.field.label().to_owned(), text_in);
    let label = match column.title.as_str() {
        "" => column_name(index, ""),
        title => format!("\"{title}\""),
    };
    form.pick(&label, &current, fields.chain(texts), "Choose what this column holds.")
}

fn language_row(form: &mut Form, mapping: &mut Mapping) {
    let mut language = mapping.language.clone().unwrap_or_default();
    let help = "Sets the language of every row, such as fr. If you leave it empty, the sheet's \
        language column or the project's source language is used.";
    form.text("Language", &mut language, "As the sheet says", help);
    let language = language.trim();
    mapping.language = (!language.is_empty()).then(|| language.to_owned());
}

fn default_speaker_row(form: &mut Form, mapping: &mut Mapping) {
    let help = "This voice says the lines whose rows name no speaker.";
    form.text("Default speaker", &mut mapping.options.default_speaker, "None", help);
}

fn option_rows(form: &mut Form, mapping: &mut Mapping) {
    language_row(form, mapping);
    let help = "A blank scene, wave or speaker repeats the one above.";
    form.switch("Fill down", &mut mapping.options.fill_down, help);
    let help = "Takes the speaker from the start of a text, as in \"Guard: Halt!\"";
    form.switch("Speaker in text", &mut mapping.options.split_names, help);
    let help = "Skips new rows that have no text, such as the events of a cutscene.";
    form.switch("Skip if no text", &mut mapping.options.skip_empty, help);
    default_speaker_row(form, mapping);
    let help = "This extension is added to the recordings that are listed without one.";
    form.text("Audio extension", &mut mapping.options.audio_extension, "Such as wav", help);
}
