//! The rows of a form that say what each column of a sheet holds.

use crate::exchange::script_sheet::{Dialect, Field, MappedColumn, Mapping};
use crate::ui::widgets::{Choice, Form, variants};

/// `languages` are the project's, each of which a column may be the text of.
pub fn mapping_rows(form: &mut Form, mapping: &mut Mapping, languages: &[String]) {
    let kind = strum::EnumMessage::get_message(&mapping.dialect).unwrap_or_default();
    form.note(&format!("Read as {kind}."), false);
    if mapping.dialect == Dialect::Cast {
        return form.note(
            "Each column besides voice, actor, gender, plurality and performer is a tag.",
            false,
        );
    }
    let text_in = |language: &str| format!("Text in {language}");
    for (index, MappedColumn { title, field, language }) in
        mapping.columns.clone().into_iter().enumerate()
    {
        let plain = variants::<Field>().map(|(field, label, help)| ((field, None), label, help));
        let texts = languages
            .iter()
            .map(|it| ((Field::Text, Some(it.clone())), text_in(it), String::new()));
        let shown = language.as_deref().map_or(field.label().to_owned(), text_in);
        let title =
            if title.is_empty() { format!("Column {}", index + 1) } else { format!("\"{title}\"") };
        if let Some((field, language)) = form.scope(index, |form| {
            form.pick(&title, &shown, plain.chain(texts), "What this column holds.")
        }) {
            mapping.assign(index, field, language);
        }
    }
    form.ui.separator();
    let mut language = mapping.language.clone().unwrap_or_default();
    form.text(
        "Language",
        &mut language,
        "As the sheet says",
        "Of every row, such as fr. Without one, the sheet's column or the source language.",
    );
    mapping.language = Some(language.trim().to_owned()).filter(|it| !it.is_empty());
    form.switch(
        "Fill down",
        &mut mapping.fill_down,
        "A blank scene, wave or speaker repeats the one above.",
    );
    form.switch(
        "Name: text",
        &mut mapping.split_names,
        "Take the speaker from text like \"Guard: Halt!\"",
    );
    form.text("Default speaker", &mut mapping.default_speaker, "None", "For rows that name none.");
    form.text(
        "Audio extension",
        &mut mapping.audio_extension,
        "Such as wav",
        "Added to recordings that are listed without one.",
    );
}
