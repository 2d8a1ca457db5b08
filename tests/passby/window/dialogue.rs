//! The Dialogue workspace.

use egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use passby::dialogue::{Coverage, Line, Status};
use passby::project::Project;

use super::Window;
use crate::dialogue::project_with;
use crate::support::{Sandbox, assert_says};

const SHEET: &str = "scene,wave,speaker,listeners,text,line\nGate,halt,Guard,Ann,Halt,a\nGate,why,Ann,,Why,b\nGate,go,Guard,,Because,c\n";

impl Window {
    fn in_dialogue(project: Option<std::path::PathBuf>) -> Self {
        let mut window = Self::open(project);
        window.click("Dialogue");
        window
    }

    fn line(&self, id: &str) -> &Line {
        self.project().dialogue.find_line(id).unwrap().line
    }

    fn texts(&self) -> [&str; 3] {
        ["a", "b", "c"].map(|id| self.line(id).version("en").text.as_str())
    }

    fn click_row(&mut self, text: &str, modifiers: Modifiers) {
        self.click_at(self.rect(text).center(), PointerButton::Primary, modifiers, 1);
    }
}

fn table(sandbox: &Sandbox) -> Window {
    Window::in_dialogue(Some(sandbox.path("p.passby")))
}

#[test]
fn a_dropped_sheet_shows_its_changes_and_applies_as_one_undo_step() {
    let sandbox = Sandbox::new();
    let empty = Project::default();
    let mut window = Window::on(&sandbox, &empty);
    window.click("Dialogue");
    window.drop_file(&sandbox.write("s.csv", "Who,Réplique\nGuard,Halt\n,Go\n"));
    window.assert_shows("is known to be the text");
    window.choose("\"Réplique\"", "Text");
    window.assert_shows("row 3, column \"Who\": a new line needs a speaker");
    window.click("Fill down");
    window.assert_shows("3 changes: new line 2, new voice 1");
    assert_eq!(window.project(), &empty);
    window.click("Apply");
    window.assert_shows("2 lines");
    window.command(Key::Z);
    assert_eq!(window.project(), &empty);
}

#[test]
fn a_scene_is_authored_from_nothing_saved_and_reopened() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Dialogue");
    window.click("Add voice");
    window.type_text("Name", "Ann");
    window.choose("Gender", "Feminine");
    window.type_text("New tag", "rank");
    window.type_text("Rank", "officer");
    window.click("Add actor");
    window.click("Add line");
    window.type_text("Text", "Evening.");
    window.click("Add context");
    assert!(!window.shows("Two contexts are"));
    window.type_text("Text", "Evening, ma'am.");
    window.choose("Addresses", "Tags");
    window.choose("Rank", "officer");
    window.click("Add scene");
    window.click("Add step");
    window.choose("Add to listeners", "Ann");
    window.assert_shows("fits the tags of Ann");
    window.assert_shows("Evening, ma'am.");
    window.command(Key::S);
    assert_eq!(&sandbox.open("p.passby"), window.project());
    assert_eq!(
        sandbox.resolve("--wave wave --speaker Ann --listener Ann")["text"],
        "Evening, ma'am."
    );
}

#[test]
fn the_table_searches_sorts_multi_edits_and_pastes() {
    let sandbox = project_with(SHEET);
    let mut window = table(&sandbox);
    window.type_text("Search", "BECA");
    window.assert_shows("1 of 3 lines");
    window.type_text("Search", " ");
    window.click_row("Text", Modifiers::NONE);
    assert!(window.rect("Because").top() < window.rect("Halt").top());
    window.click_row("Because", Modifiers::NONE);
    window.click_row("Halt", Modifiers::SHIFT);
    window.choose("Status", "Re-record");
    assert_eq!(
        ["a", "b", "c"].map(|id| window.line(id).version("en").status),
        [Status::Rerecord, Status::Unrecorded, Status::Rerecord]
    );
    window.harness.event(Event::Paste("First, then\r\n\r\nThird\r\n".to_owned()));
    window.settle();
    assert_eq!(window.texts(), ["Halt", "Third", "First, then"]);
    window.command(Key::Z);
    assert_eq!(window.texts(), ["Halt", "Why", "Because"]);
    window.choose("Filter", "Cut");
    window.assert_shows("No line fits");
}

#[test]
fn a_dropped_folder_links_and_the_arrow_keys_play() {
    let sandbox = project_with(SHEET);
    ["a", "b", "stray"]
        .into_iter()
        .for_each(|name| _ = sandbox.tone(&format!("vo/{name}.wav"), 440.0, 8000));
    let mut window = table(&sandbox);
    window.drop_file(&sandbox.path("vo"));
    window.assert_shows("2 matched, 0 further takes, 1 orphan, 1 missing");
    window.click("Apply");
    window.press(Key::ArrowDown);
    window.press(Key::ArrowDown);
    window.assert_shows("b (not frozen)");
    window.wait_until(|window| window.harness.state().time().0 > 0.5);

    window.type_text("Text", "Why?");
    window.assert_shows("Stale: recorded as \"Why\" Only punctuation differs.");
    window.click("Recordings");
    window.assert_shows("1/3 recorded, 1 missing, 1 stale, 0 not needed, 1 orphan");
    window.click("Accept 1 minor change");
    assert_eq!(window.line("b").version("en").coverage(), Coverage::Recorded);
}

#[test]
fn the_matrix_shows_a_hole_and_fills_it() {
    let sandbox = project_with(SHEET);
    let mut window = table(&sandbox);
    window.click("Matrix");
    window.assert_shows("Guard to Ann: exact");
    window.click("Guard to Guard: nothing plays");
    window.assert_shows("Guard has no line for Guard, only for Ann");
    window.click("Add a line for this");
    window.assert_shows("Guard to Guard: exact");
}

#[test]
fn the_scene_player_switches_language_state_and_ears() {
    let mut window = Window::in_dialogue(None);
    window.harness.get_by_role_and_label(egui::Role::Button, "Scene").click();
    window.settle();
    window.assert_shows("Your papers, sir.");
    window.choose("State of Player", "Player (feminine)");
    window.choose("Language", "fr");
    window.assert_shows("Vos papiers, madame.");
    window.click("Two at the forge");
    window.assert_shows("Votre épée");
    window.choose("Ears", "Scout");
    window.assert_shows("Votre arc");
    assert_eq!(window.harness.state().title(), "Demo – Passby");
}

#[test]
fn a_saved_demo_takes_its_recordings_with_it() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(None);
    window.command(Key::S);
    window.give_path(&sandbox.path("p"));
    assert_eq!(
        sandbox.line("news").version("fr").take().unwrap().file,
        sandbox.path("p-audio/fr/news.ogg")
    );
    sandbox.ok("check p.passby");
}

/// The harness has no system fonts.
#[test]
fn the_window_says_when_it_has_no_font_for_a_text() {
    let window = table(&project_with("speaker,text\nG,Œuvre déjà vue\n"));
    assert!(!window.shows("No installed font"));
    table(&project_with("speaker,text\nG,对话\n")).assert_shows("No installed font");
}

#[test]
fn text_that_is_half_typed_stays_with_its_line() {
    let sandbox = project_with(SHEET);
    let mut window = table(&sandbox);
    for (row, leave) in [("Halt", "Because"), ("Why", "")] {
        window.click_row(row, Modifiers::NONE);
        window.press(Key::F2);
        window.harness.event(Event::Text(" now".to_owned()));
        window.settle();
        if leave.is_empty() {
            window.command(Key::S)
        } else {
            window.click_row(leave, Modifiers::NONE)
        }
    }
    assert_eq!(window.texts(), ["Halt now", "Why now", "Because"]);
    assert_eq!(sandbox.line("b").version("en").text, "Why now");
}

#[test]
fn languages_are_added_and_a_used_one_is_not_removed() {
    let mut window = Window::in_dialogue(None);
    window.click("Languages, tags and files");
    window.type_text("New language", "ja");
    window.type_text("Language 2", " ");
    window.assert_shows("fr is used by the line");
    window.type_text("File names", "{nonsense}");
    window.assert_shows("file name template");
    assert_eq!(window.project().dialogue.languages, ["en", "fr", "ja"]);
}

#[test]
fn a_take_that_is_dropped_together_with_a_folder_survives_its_review() {
    let sandbox = project_with(SHEET);
    let take = sandbox.tone("retake.wav", 440.0, 8000);
    sandbox.tone("vo/b.wav", 440.0, 8000);
    let mut window = table(&sandbox);
    window.click_row("Halt", Modifiers::NONE);
    window.harness.input_mut().dropped_files.push(std::sync::Arc::new(super::Dropped(take)));
    window.drop_file(&sandbox.path("vo"));
    window.click("Apply");
    let coverage = ["a", "b"].map(|id| window.line(id).version("en").coverage());
    assert_eq!(coverage, [Coverage::Recorded; 2]);
}

#[test]
fn the_review_asks_for_the_language_of_a_translation() {
    let sandbox = project_with("line,speaker,text\na,Ann,Gate is shut.\nb,Bob,Then open it.\n");
    let german = sandbox.write("s.csv", "line,text\na,Das Tor ist zu.\nb,Dann öffne es.\n");
    let mut window = table(&sandbox);
    for (answer, language) in [("Import as German", "de"), ("Replace the en texts", "en")] {
        window.drop_file(&german);
        window.assert_shows("Which language is this sheet in?");
        assert!(!window.can_click("Apply"));
        window.click(answer);
        window.click("Apply");
        let line = window.project().dialogue.find_line("a").unwrap().line;
        assert_eq!(line.version(language).text, "Das Tor ist zu.");
    }
}

#[test]
fn the_review_brings_a_word_that_changed_late_in_a_long_line_into_view() {
    let sheet = "line,speaker,text\na,Ann,If you follow the river past the mill you will reach the old gate.\n";
    let sandbox = project_with(sheet);
    let mut window = table(&sandbox);
    window.drop_file(&sandbox.write("s.csv", sheet.replace("old", "north")));
    window.assert_shows("…reach the old gate.");
    window.assert_shows("…reach the north gate.");
}

#[test]
fn two_voices_merge_as_one_undo_step() {
    let sandbox = project_with("scene,line,speaker,text\nInn,a,Tom,One\nInn,b,Tommy,Two\n");
    let mut window = table(&sandbox);
    let before = window.project().clone();
    window.menu("Edit", "Merge voices…");
    window.choose("Voice", "Tommy");
    window.choose("Into", "Tom");
    window.click("Merge");
    window.assert_shows("Merged \"Tommy\" into \"Tom\"");
    let dialogue = &window.project().dialogue;
    assert_eq!((dialogue.voices.len(), dialogue.actors.len(), dialogue.lines().count()), (1, 1, 2));
    window.command(Key::Z);
    assert_eq!(window.project(), &before);
}

#[test]
fn the_exports_by_key_are_offered_and_remembered() {
    let sandbox = project_with("wave,speaker,text,line\nHalt,Guard,Halt,halt\n");
    sandbox.tone("vo/halt.wav", 440.0, 8000);
    sandbox.ok("dialogue link p.passby vo");
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    window.menu("File", "Export dialogue…");
    window.choose("Format", "Wwise voices");
    window.choose("Events", "One for each line");
    window.click("Export…");
    window.give_path(&sandbox.path("vo.txt"));
    assert_says(&sandbox.read("vo.txt"), &["Play_halt@Play"]);
    window.click("OK");

    window.menu("File", "Export dialogue…");
    window.choose("Format", "FMOD audio table");
    window.click("Export…");
    window.give_path(&sandbox.path("fmod"));
    assert_eq!(sandbox.read("fmod/audio-table/en/keys.txt"), "halt,halt.wav\n");

    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::A);
    window.assert_shows("Dialogue: Wwise, with an event for each line");
    window.assert_shows("Dialogue: FMOD audio table");
}
