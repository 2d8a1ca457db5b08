//! A file that is given as a script: its tabs, how each is read, and which are.

use std::path::Path;
use std::sync::Arc;

use super::mapping::is_same_title;
use super::quoting::quoted_list;
use super::tab::{Likeness, Tab};
use super::{Corrections, Dialect, Field, Mapping, po};
use crate::files::{Content, FileError, Table};
use crate::project::{Project, SheetMapping};

/// Ren'Py's own file starts so, and quotes nothing. A spreadsheet that saves it again doubles the
/// quotation marks of its last column.
const RENPY_HEADER: &str = "Identifier\tCharacter\tDialogue\t";
const RESAVED_RENPY_CELL: &str = "\"\"[what]\"\"";

/// A script or a cast, with all that has been guessed or chosen about reading it.
#[derive(Clone, Debug)]
pub struct Script {
    /// There is at least one, and a file that is no workbook has exactly one.
    pub tabs: Vec<Tab>,
}

impl Script {
    /// Reads a file, and guesses all that `corrections` do not say.
    pub fn read(
        path: &Path,
        project: &Project,
        corrections: &Corrections,
    ) -> Result<Self, FileError> {
        Content::check(path, "a script", &[Content::Workbook, Content::Po])?;
        let tables = Table::read_tabs(path, |text| parse(path, text))?;
        if tables.is_empty() {
            return Err(FileError::new(path, "the sheet has no rows"));
        }
        Self::new(tables, project, corrections)
    }

    /// Makes a script of one table, such as pasted cells.
    pub(crate) fn of_table(table: Table, project: &Project) -> Result<Self, FileError> {
        Self::new(vec![table], project, &Corrections::default())
    }

    fn new(
        tables: Vec<Table>,
        project: &Project,
        corrections: &Corrections,
    ) -> Result<Self, FileError> {
        let tabs =
            Tab::guess_all(tables.into_iter().map(Arc::new).collect(), project, corrections)?;
        let mut script = Self { tabs };
        if corrections.tabs.is_empty() {
            script.choose_likeliest_tabs();
        }
        for name in &corrections.tabs {
            script.choose_tab(name)?;
        }
        for column in &corrections.columns {
            script.require_column(&column.title)?;
        }
        Ok(script)
    }

    pub(crate) fn path(&self) -> &Path {
        self.tabs[0].table.path()
    }

    pub(crate) fn read_tabs(&self) -> impl Iterator<Item = &Tab> {
        self.tabs.iter().filter(|tab| tab.is_read)
    }

    /// Returns whether any tab that is read has lines, and is not a cast.
    pub(crate) fn has_lines(&self) -> bool {
        self.read_tabs().any(|tab| tab.mapping.dialect != Dialect::Cast)
    }

    /// Gives a language to each tab that has none.
    pub(crate) fn choose_language(&mut self, language: &str) {
        for tab in &mut self.tabs {
            tab.mapping.language.get_or_insert_with(|| language.to_owned());
        }
    }

    /// Replaces the mapping of the tab at `index`, and of every tab with the same titles. Another tab
    /// keeps the row of its header, and its language unless that is what has changed.
    pub(crate) fn remap(&mut self, index: usize, mapping: Mapping) {
        let old = std::mem::replace(&mut self.tabs[index].mapping, mapping.clone());
        if old.header_index != mapping.header_index {
            return;
        }
        let gains_text = mapping.has(Field::Text) && !old.has(Field::Text);
        for tab in self.tabs.iter_mut().filter(|tab| tab.mapping.titles().eq(old.titles())) {
            // A tab that was skipped for its unknown titles is a script now.
            tab.is_read |= gains_text && !tab.table.is_hidden_tab();
            let keeps_language = old.language == mapping.language;
            let language = if keeps_language { &tab.mapping.language } else { &mapping.language };
            let header_index = tab.mapping.header_index;
            tab.mapping = Mapping { header_index, language: language.clone(), ..mapping.clone() };
        }
    }

    /// Has the tab at `index`, and every tab with the same titles, go back to Passby's own guess.
    pub(crate) fn forget_mapping(&mut self, index: usize) {
        let old = self.tabs[index].mapping.clone();
        let alike = self.tabs.iter_mut().filter(|tab| tab.mapping.titles().eq(old.titles()));
        alike.for_each(Tab::forget_mapping);
    }

    /// Returns the mappings that a project with `old` ones has once this script is imported.
    pub(crate) fn mappings_after(&self, old: &[SheetMapping]) -> Vec<SheetMapping> {
        let mut mappings = old.to_vec();
        self.read_tabs().for_each(|tab| tab.remember(&mut mappings));
        mappings
    }

    /// Returns what had to be guessed in reading the file, and which tabs Passby has left out.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<String> =
            self.read_tabs().flat_map(|tab| tab.table.guesses.iter().cloned()).collect();
        let skipped = || self.tabs.iter().filter(|tab| !tab.is_read);
        if let Some(tabs) = listed(skipped().filter(|tab| tab.table.is_hidden_tab())) {
            warnings.push(format!("skipped the hidden {tabs}"));
        }
        let is_notes = |tab: &&Tab| !tab.table.is_hidden_tab() && tab.likeness < Likeness::Script;
        if let Some(tabs) = listed(skipped().filter(is_notes)) {
            warnings.push(format!("skipped the {tabs}, in which no script or cast was recognised"));
        }
        warnings
    }

    /// Returns remarks on how the file is read: its tabs, its kind, and the columns that are left.
    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(tabs) = listed(self.read_tabs()).filter(|_| self.tabs.len() > 1) {
            notes.push(format!("Read the {tabs}"));
        }
        for note in self.read_tabs().flat_map(Tab::notes) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        notes
    }

    /// Returns the warning that is due if the lines that the script lacks are to be cut.
    pub(crate) fn cutting_warning(&self) -> Option<String> {
        let tabs = listed(self.tabs.iter().filter(|tab| !tab.is_read))?;
        Some(format!("only some tabs were read, so a line that is only in the {tabs} is cut too"))
    }

    /// Chooses the visible casts, and the tabs that are most like a script. Failing any, the first
    /// is read, so that its error says what it lacks.
    fn choose_likeliest_tabs(&mut self) {
        let is_visible = |tab: &Tab| !tab.table.is_hidden_tab();
        let is_cast = |tab: &Tab| tab.mapping.dialect == Dialect::Cast;
        let scripts = self.tabs.iter().filter(|tab| is_visible(tab) && !is_cast(tab));
        let best = scripts.map(|tab| tab.likeness).max().filter(|&best| best > Likeness::Notes);
        for tab in &mut self.tabs {
            tab.is_read = is_visible(tab) && (is_cast(tab) || Some(tab.likeness) == best);
        }
        if self.read_tabs().next().is_none() {
            let first = self.tabs.iter().position(is_visible).unwrap_or(0);
            self.tabs[first].is_read = true;
        }
    }

    fn choose_tab(&mut self, name: &str) -> Result<(), FileError> {
        if let Some(tab) = self.tabs.iter_mut().find(|tab| is_same_title(tab.name(), name)) {
            tab.is_read = true;
            return Ok(());
        }
        let found = match listed(self.tabs.iter()).filter(|_| self.tabs[0].table.is_workbook()) {
            Some(tabs) => format!("it has the {tabs}"),
            None => "only a workbook has tabs".to_owned(),
        };
        Err(FileError::new(
            self.path(),
            format!("there is no tab \"{name}\" with cells in it; {found}"),
        ))
    }

    fn require_column(&self, title: &str) -> Result<(), FileError> {
        let lacks_it = |tab: &Tab| tab.mapping.column_titled(title).is_none();
        let Some(first) = self.read_tabs().next().filter(|_| self.read_tabs().all(lacks_it)) else {
            return Ok(());
        };
        let titles = quoted_list(first.mapping.titles());
        Err(first.table.error(format!("there is no column \"{title}\"; the columns are {titles}")))
    }
}

/// Makes a table of a text file.
fn parse(path: &Path, text: &str) -> Result<Table, FileError> {
    if Content::of_text(text) == Some(Content::Po) {
        po::parse(path, text)
    } else if text.starts_with(RENPY_HEADER) && !text.contains(RESAVED_RENPY_CELL) {
        Table::parse_unquoted_tabs(path, text)
    } else {
        Table::parse(path, text)
    }
}

/// Names some tabs, as in `tabs "Harbour", "Storm"`, unless there are none.
fn listed<'a>(tabs: impl Iterator<Item = &'a Tab>) -> Option<String> {
    let names: Vec<&str> = tabs.map(Tab::name).collect();
    let noun = if names.len() == 1 { "tab" } else { "tabs" };
    (!names.is_empty()).then(|| format!("{noun} {}", quoted_list(names.into_iter())))
}
