//! The rows of a form that say what each column of a sheet holds.

use crate::exchange::script_sheet::{Dialect, Field, MappedColumn, Mapping};
use crate::ui::widgets::{Choice, DropDownItem, Form, variant_items};

/// What a column can be said to hold.
struct ColumnRole {
    field: Field,
    /// The language, for a column that holds the text in one of several.
    language: Option<String>,
}

/// Shows the rows. `languages` are the project's, each of which a column may be the text of.
pub fn mapping_rows(form: &mut Form, mapping: &mut Mapping, languages: &[String]) {
    let kind = strum::EnumMessage::get_message(&mapping.dialect).unwrap_or_default();
    form.note(&format!("Read as {kind}."));
    if mapping.dialect == Dialect::Cast {
        form.note("Each column besides voice, actor, gender, plurality and performer is a tag.");
        return;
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
        "" => format!("Column {}", index + 1),
        title => format!("\"{title}\""),
    };
    form.pick(&label, &current, fields.chain(texts), "What this column holds.")
}

fn option_rows(form: &mut Form, mapping: &mut Mapping) {
    let mut language = mapping.language.clone().unwrap_or_default();
    let help = "Of every row, such as fr. Without one, the sheet's column or the source language.";
    form.text("Language", &mut language, "As the sheet says", help);
    let language = language.trim();
    mapping.language = (!language.is_empty()).then(|| language.to_owned());
    let help = "A blank scene, wave or speaker repeats the one above.";
    form.switch("Fill down", &mut mapping.fill_down, help);
    let help = "Take the speaker from text like \"Guard: Halt!\"";
    form.switch("Name: text", &mut mapping.split_names, help);
    form.text("Default speaker", &mut mapping.default_speaker, "None", "For rows that name none.");
    let help = "Added to recordings that are listed without one.";
    form.text("Audio extension", &mut mapping.audio_extension, "Such as wav", help);
}
