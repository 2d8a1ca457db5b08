//! The rows of a form that choose a workbook's tabs, and the one whose columns are shown.

use egui::{Label, ScrollArea};

use crate::exchange::script_sheet::Script;
use crate::ui::widgets::{self, DropDownItem, Form};

/// A longer list of tabs scrolls, so that the columns stay in sight.
const MAX_LIST_HEIGHT: f32 = 118.0;

/// Shows the rows, if there are tabs to choose from. `shown` is the index of a tab, and is kept to
/// one that is read.
pub fn tab_rows(form: &mut Form, script: &mut Script, shown: &mut usize) {
    if script.tabs.len() < 2 {
        return;
    }
    form.note("Tabs to read");
    let mut is_changed = false;
    let list = ScrollArea::vertical().id_salt("Tabs").max_height(MAX_LIST_HEIGHT);
    list.auto_shrink([false, true]).show(form.ui, |ui| {
        for tab in &mut script.tabs {
            let name = tab.name().to_owned();
            ui.horizontal(|ui| {
                is_changed |=
                    widgets::switch(ui, &format!("Read {name}"), &mut tab.is_read).changed();
                ui.add(Label::new(&name).truncate());
            });
        }
    });
    if is_changed {
        form.record_change("Tabs");
    }
    form.ui.separator();

    let read: Vec<usize> = (0..script.tabs.len()).filter(|&tab| script.tabs[tab].is_read).collect();
    if !read.contains(shown) {
        *shown = read.first().copied().unwrap_or(*shown);
    }
    if read.len() > 1 {
        let items = read.iter().map(|&tab| DropDownItem::new(tab, script.tabs[tab].name()));
        let help = "The choices below are for this tab. A change holds \
            for every tab with the same titles.";
        *shown = form.pick("Columns of", script.tabs[*shown].name(), items, help).unwrap_or(*shown);
    }
}
