//! Text from the clipboard, on its way into the lines.

use std::collections::BTreeSet;
use std::path::Path;

use crate::dialogue::LineAt;
use crate::exchange::script_sheet::{Field, Mapping};
use crate::files::Table;
use crate::project::Edit;
use crate::units::counted;

/// What was on the clipboard.
pub enum Paste {
    /// A sheet with its header, which is imported as a file would be.
    Sheet(Box<Table>),
    Column(Column),
}

/// One text for each row. An empty one changes nothing, but keeps its row.
#[derive(Debug, PartialEq)]
pub struct Column(Vec<String>);

/// Why text cannot be pasted.
#[derive(Debug, thiserror::Error)]
pub enum PasteError {
    #[error("to paste several columns, copy their headers too: speaker, text and so on")]
    NoHeaders,
    #[error(
        "{} will not fit from the selected row down; select a higher row",
        counted(*.0, "value")
    )]
    TooManyValues(usize),
}

impl Paste {
    /// `languages` are the project's, which a header may name.
    pub fn parse(text: &str, languages: &[String]) -> Result<Self, PasteError> {
        let origin = Path::new("the pasted text");
        if let Ok(table) = Table::parse(origin, text)
            && let Ok(mapping) = Mapping::guess(&table, languages)
            && mapping.columns.iter().filter(|column| column.field != Field::Ignore).count() >= 2
        {
            return Ok(Self::Sheet(Box::new(table)));
        }
        // Text that was not copied from a spreadsheet may have a lone quotation mark.
        let Ok(table) = Table::parse_tab_separated(origin, text) else {
            return Ok(Self::Column(Column(text.lines().map(str::to_owned).collect())));
        };
        let mut texts = Vec::new();
        for row in table.rows() {
            if row.width() > 1 {
                return Err(PasteError::NoHeaders);
            }
            // The table leaves blank rows out.
            texts.resize(row.number() - 1, String::new());
            texts.push(row.text(0).to_owned());
        }
        Ok(Self::Column(Column(texts)))
    }
}

impl Column {
    /// Returns the edit that gives one text to every selected line, or several to the rows from the
    /// first selected one down. `rows` are the lines in the order in which they are shown.
    pub fn into_edit(
        self,
        rows: impl Iterator<Item = LineAt>,
        selected: &BTreeSet<LineAt>,
        language: String,
    ) -> Result<Edit, PasteError> {
        let count = self.0.len();
        let targets: Vec<_> = match &self.0[..] {
            [text] => selected.iter().map(|&at| (at, text.clone())).collect(),
            _ => rows.skip_while(|at| !selected.contains(at)).zip(self.0).collect(),
        };
        if targets.len() < count {
            return Err(PasteError::TooManyValues(count));
        }
        Ok(Edit::new("Paste text", move |project| {
            let source = project.dialogue.source_language().to_owned();
            for (at, text) in targets.into_iter().filter(|(_, text)| !text.is_empty()) {
                project.dialogue.update_line(at, |line| line.set_text(&language, &source, text));
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_keeps_its_blank_rows_and_its_commas() {
        let Ok(Paste::Column(column)) = Paste::parse("First, then\r\n\r\nThird\r\n", &[]) else {
            panic!("it is not a column");
        };
        assert_eq!(column.0, ["First, then", "", "Third"]);
    }

    #[test]
    fn several_columns_need_their_headers() {
        assert!(matches!(Paste::parse("Guard\tHalt\n", &[]), Err(PasteError::NoHeaders)));
        assert!(matches!(Paste::parse("speaker\ttext\nGuard\tHalt\n", &[]), Ok(Paste::Sheet(_))));
    }
}
