//! One line, or several at once.

use std::collections::BTreeSet;

use egui::Ui;

use crate::dialogue::{Audio, Coverage, Line, LineAt, ScriptLine, Version, lines_of};
use crate::files;
use crate::ui::state::{Command, View};
use crate::ui::widgets::{self, Form};
use crate::units::counted;

type Change<T> = Box<dyn Fn(&mut T) + Send>;

const CUT_HELP: &str = "A cut line is kept, but neither played nor exported.";
const DIRECTION_HELP: &str = "For the performer, on the recording script.";

pub fn delete_lines(view: &mut View, lines: BTreeSet<LineAt>) {
    view.edit_dialogue("Delete lines", move |dialogue| dialogue.remove_lines(&lines));
}

pub fn one(ui: &mut Ui, view: &mut View, it: ScriptLine) {
    let (dialogue, language, at) = (view.dialogue(), view.direction.language.as_str(), it.at);
    let (mut line, mut id) = (it.line.clone(), it.line.id.clone());
    let edit = Form::section(ui, "Line", (at, language), |form| {
        words(form, &mut line, language, dialogue.source_language());
        form.paragraph("Direction", &mut line.direction, "", DIRECTION_HELP);
        line.update(language, |version| recording(form, view, it, version));
        form.text(
            "Id",
            &mut id,
            "",
            "What sheets and the game call this line. Renaming keeps its recordings.",
        );
        let help = "Set by the template at the first recording script, and then kept.";
        let frozen = if line.file_name.is_some() { "" } else { " (not frozen)" };
        form.fact("File name", &format!("{}{frozen}", dialogue.file_name(it, language)), help);
        form.switch("Cut", &mut line.cut, CUT_HELP);
        if form.buttons(&[("Delete line", "Its recordings stay on disk.")]).is_some() {
            delete_lines(view, [at].into());
        }
    });
    if let Some(name) = edit {
        let renamed = id != line.id;
        view.edit_dialogue(name, move |dialogue| {
            dialogue.update_line(at, |old| *old = line);
            if renamed { dialogue.rename_line(at, id.trim()) } else { Ok(()) }
        });
    }
}

fn words(form: &mut Form, line: &mut Line, language: &str, source: &str) {
    if language != source {
        form.note(&format!("{source}: {}", line.version(source).text), false);
    }
    let mut text = line.version(language).text.clone();
    let mut settled =
        form.paragraph("Text", &mut text, "", "What is said. Shift+Enter starts a new line.");
    if widgets::lacks_font(form.ui, &text) {
        form.note(widgets::NO_FONT, true);
    }
    if text.contains(
        |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'),
    ) {
        form.note("Right-to-left words are shown from left to right. They are saved and exported as typed.", false);
    }
    if line.is_outdated(language, source) {
        form.note(
            &format!(
                "Translated from \"{}\", which has changed.",
                line.version(language).translated_from
            ),
            true,
        );
        settled |= form
            .buttons(&[("Still right", "Keep this translation for the new source text.")])
            .is_some();
    }
    if settled {
        line.set_text(language, source, text);
    }
    line.update(language, |version| {
        form.paragraph(
            "Subtitle",
            &mut version.subtitle,
            "Same as the text",
            "Shown in place of the text.",
        );
    });
}

fn recording(form: &mut Form, view: &mut View, it: ScriptLine, version: &mut Version) {
    let dialogue = view.dialogue();
    let label = |audio: &Audio| match audio {
        Audio::Own => "Its own".to_owned(),
        Audio::NotNeeded => "Not needed".to_owned(),
        Audio::SameAs { line, .. } => format!("Same as {line}"),
    };
    let siblings = dialogue
        .waves
        .get(it.at.wave)
        .into_iter()
        .flat_map(|wave| lines_of(it.at.wave, wave, None));
    let others = siblings.chain(dialogue.lines().filter(|other| other.at.wave != it.at.wave));
    let shares = others.filter(|other| {
        other.at != it.at && other.line.version(&view.direction.language).audio == Audio::Own
    });
    let shares =
        shares.map(|other| Audio::SameAs { wave: other.at.wave, line: other.line.id.clone() });
    let options = [Audio::Own, Audio::NotNeeded]
        .into_iter()
        .chain(shares)
        .map(|audio| (label(&audio), audio));
    let options = options.map(|(label, audio)| (audio, label, String::new()));
    if let Some(audio) =
        form.pick("Recording", &label(&version.audio), options, "A shared line is recorded once.")
    {
        version.audio = audio;
    }
    if version.audio != Audio::Own {
        return;
    }

    let takes = version.takes.iter().enumerate().map(|(index, take)| {
        (Some(index), files::file_name(&take.file), take.file.display().to_string())
    });
    let load = (None, "Load a file…".to_owned(), "Or drop one on the window.".to_owned());
    let shown = version.take().map_or("None".to_owned(), |take| files::file_name(&take.file));
    match form.pick("Take", &shown, takes.chain([load]), "The take that plays and is exported.") {
        Some(Some(index)) => version.chosen = index,
        Some(None) => view.run(Command::LoadSound),
        None => {}
    }
    form.choice(
        "Status",
        &mut version.status,
        "Scratch and re-record put the line on the pick-up script.",
    );
    let Some(take) = version.take() else { return };
    let mut actions = vec![("Unlink take", "Its file is not touched.")];
    if version.coverage() == Coverage::Stale {
        let minor = if version.is_nearly_recorded() { " Only punctuation differs." } else { "" };
        form.note(&format!("Stale: recorded as \"{}\"{minor}", take.text), true);
        actions.push(("Accept take", "It is good for the text as it is now."));
    }
    match form.buttons(&actions) {
        Some(0) => version.remove_take(),
        Some(_) => version.accept_take(),
        None => {}
    }
}

/// Shows the values of `first`, and sets a changed one on all of `lines`.
pub fn several(ui: &mut Ui, view: &mut View, first: ScriptLine, lines: &BTreeSet<LineAt>) {
    let (language, version) =
        (view.direction.language.clone(), first.line.version(&view.direction.language));
    let (mut direction, mut status, mut cut) =
        (first.line.direction.clone(), version.status, first.line.cut);
    let mut needed = version.audio != Audio::NotNeeded;
    let mut change: Option<Change<Line>> = None;
    let edit = Form::section(ui, "Lines", first.at, |form| {
        form.note(
            &format!("{} selected. A change applies to all.", counted(lines.len(), "line")),
            false,
        );
        let in_language = |change: Change<Version>| -> Option<Change<Line>> {
            let language = language.clone();
            Some(Box::new(move |line| line.update(&language, &change)))
        };
        if form.paragraph("Direction", &mut direction, "", DIRECTION_HELP) {
            change = Some(Box::new(move |line| line.direction.clone_from(&direction)));
        }
        if form.choice("Status", &mut status, "In this language.") {
            change = in_language(Box::new(move |version| version.status = status));
        }
        if form.switch("Needs audio", &mut needed, "In this language.") {
            change = in_language(Box::new(move |version| {
                version.audio = if needed { Audio::Own } else { Audio::NotNeeded }
            }));
        }
        if form.switch("Cut", &mut cut, CUT_HELP) {
            change = Some(Box::new(move |line| line.cut = cut));
        }
        match form.buttons(&[
            ("Accept takes", "They are good for the texts as they are now."),
            ("Delete lines", "Their recordings stay on disk."),
        ]) {
            Some(0) => change = in_language(Box::new(Version::accept_take)),
            Some(_) => delete_lines(view, lines.clone()),
            None => {}
        }
    });
    if let Some((name, change)) = edit.zip(change) {
        let lines = lines.clone();
        view.edit(name, move |project| {
            lines.into_iter().for_each(|at| project.dialogue.update_line(at, &change))
        });
    }
}
