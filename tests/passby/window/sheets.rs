//! Workbooks and PO files, through the import's review.

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use passby::project::Project;

use super::Window;
use crate::dialogue::project_with;
use crate::dialogue::workbooks::workbook_of;
use crate::support::Sandbox;

#[test]
fn tabs_are_chosen_and_cutting_warns_of_the_others() {
    let sandbox = project_with("id,speaker,text\nb,G,Go\n");
    let tabs = [
        ("Harbour", "id|speaker|text\na|G|Halt"),
        ("Storm", "id|speaker|text\nb|G|Go"),
        ("Notes", "To do"),
    ];
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    window.click("Dialogue");
    window.drop_file(&sandbox.write("s.xlsx", workbook_of(&tabs)));
    window.assert_shows("Skipped the tab \"Notes\"");
    assert!(!window.shows("not in the sheet"));
    window.click("Read Storm");
    let cut = "Mark the 1 line that the sheet lacks as cut";
    window.harness.get_by_role_and_label(Role::CheckBox, cut).click();
    window.settle();
    window.assert_shows("Only some tabs were read");
    window.click("Apply");
    assert!(window.project().dialogue.find_line("b").unwrap().line.cut);
}

#[test]
fn one_mapping_serves_every_tab_with_its_titles_and_the_next_revision() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Dialogue");
    let tabs = [
        ("One", "Draft|of May\nPerso|Réplique\nGarde|Halte"),
        ("Two", "Perso|Réplique\nAnn|Salut"),
    ];
    window.drop_file(&sandbox.write("v1.xlsx", workbook_of(&tabs)));
    window.choose("Header", "2: Perso, Réplique");
    window.choose("\"Perso\"", "Speaker");
    window.choose("\"Réplique\"", "Text");
    window.assert_shows("new line 2");
    window.click("Apply");

    window
        .drop_file(&sandbox.write("v2.csv", "Réplique,Perso\nHalte,Garde\nSalut,Ann\nAdieu,Ann\n"));
    window.assert_shows("1 change: new line 1");
    window.click("Forget the mapping");
    window.assert_shows("is known to be the text");
    window.click("Cancel");
    window.command(Key::Z);
    assert!(window.project().sheet_mappings.is_empty());
}

#[test]
fn a_po_file_goes_out_and_comes_back_translated() {
    let sandbox = project_with("line,speaker,en,fr\na,G,Halt,Halte\n");
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    window.click("Dialogue");
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.choose("Format", "gettext PO");
    window.harness.get_all_by_role_and_label(Role::ComboBox, "Language").last().unwrap().click();
    window.settle();
    window.click("fr");
    window.click("Export…");
    window.give_path(&sandbox.path("fr.po"));
    window.drop_file(&sandbox.write("back.po", sandbox.read("fr.po").replace("Halte", "Stop")));
    window.assert_shows("1 change: text (fr) 1");
}

#[test]
fn a_sheet_shows_its_cells_until_it_is_mapped_and_then_who_says_each_line() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Dialogue");
    window.drop_file(&sandbox.write("s.csv", "Who,Key,Prompt\nWarden,k_1,Halt right there\n"));
    window.assert_shows("such as \"Prompt\"");
    window.assert_shows("Halt right there");
    window.choose("\"Prompt\"", "Text");
    // The name stands once for the new voice, and once beside its line.
    assert_eq!(window.harness.get_all_by_label("Warden").count(), 2);
}

#[test]
fn a_sheet_that_names_each_scene_only_once_suggests_filling_down() {
    let sandbox = Sandbox::new();
    let sheet = "scene,speaker,text\nDock,Mara,Wait!\n,Tom,No room.\nSea,Tom,Fog.\n,Mara,I see.\n";
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Dialogue");
    window.drop_file(&sandbox.write("script.csv", sheet));
    window.assert_shows("The scene is blank for 2 lines");
    window.click("Fill down");
    assert!(!window.shows("is blank"));
}
