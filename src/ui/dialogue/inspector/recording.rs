//! The rows that say where a line's audio comes from, in one language.

use strum::{EnumMessage, VariantArray};

use crate::dialogue::{Audio, Coverage, LineAt, Version, lines_of};
use crate::files;
use crate::ui::state::{Command, View};
use crate::ui::widgets::{DropDownItem, Form};

pub const STATUS_HELP: &str = "A line that is marked as scratch or to re-record in this language \
    goes on the pick-up script.";

enum TakeChoice {
    /// The take with this index in the line's list.
    Linked(usize),
    LoadFile,
}

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum TakeAction {
    /// Remove this take from the line. Its file stays on disk.
    #[strum(message = "Unlink take")]
    Unlink,
    /// Keep this take, although the text has changed since it was recorded.
    #[strum(message = "Accept take")]
    Accept,
}

/// Shows the rows for `version`, which is a copy of that of the line at `at`.
pub fn rows(form: &mut Form, view: &mut View, at: LineAt, version: &mut Version) {
    source_row(form, view, at, &mut version.audio);
    if version.audio != Audio::Own {
        return;
    }
    take_row(form, view, version);
    form.choice("Status", &mut version.status, STATUS_HELP);
    let Some(take) = version.take() else { return };
    let mut actions = vec![TakeAction::Unlink];
    if version.coverage() == Coverage::Stale {
        let suffix = if version.is_nearly_recorded() { " Only punctuation differs." } else { "" };
        form.warning(&format!("Stale: recorded as \"{}\"{suffix}", take.text));
        actions.push(TakeAction::Accept);
    }
    match form.buttons(&actions) {
        Some(TakeAction::Unlink) => version.remove_take(),
        Some(TakeAction::Accept) => version.accept_take(),
        None => {}
    }
}

/// Offers a recording of its own, none, or that of another line, with those of its wave first.
fn source_row(form: &mut Form, view: &View, at: LineAt, audio: &mut Audio) {
    let dialogue = view.dialogue();
    let language = &view.direction.language;
    let wave = dialogue.waves.get(at.wave);
    let same_wave = wave.into_iter().flat_map(|wave| lines_of(at.wave, wave, None));
    let other_waves = dialogue.lines().filter(|other| other.at.wave != at.wave);
    let shared = same_wave
        .chain(other_waves)
        .filter(|other| other.at != at && other.line.version(language).audio == Audio::Own)
        .map(|other| Audio::SameAs { wave: other.at.wave, line: other.line.id.clone() });
    let items = [Audio::Own, Audio::NotNeeded].into_iter().chain(shared).map(|audio| {
        let label = audio_label(&audio);
        DropDownItem::new(audio, label)
    });
    let help = "A line can have its own recording, share that of another line, or need none.";
    if let Some(picked) = form.pick("Recording", &audio_label(audio), items, help) {
        *audio = picked;
    }
}

fn audio_label(audio: &Audio) -> String {
    match audio {
        Audio::Own => "Its own".to_owned(),
        Audio::NotNeeded => "Not needed".to_owned(),
        Audio::SameAs { line, .. } => format!("Same as {line}"),
    }
}

fn take_row(form: &mut Form, view: &mut View, version: &mut Version) {
    let takes = version.takes.iter().enumerate().map(|(index, take)| {
        DropDownItem::new(TakeChoice::Linked(index), files::file_name(&take.file))
            .with_help(take.file.display().to_string())
    });
    let load = DropDownItem::new(TakeChoice::LoadFile, "Load a file…")
        .with_help("Choose a sound file. You can also drop one on the window.");
    let current = version.take().map_or("None".to_owned(), |take| files::file_name(&take.file));
    let help = "Choose the take that is played and exported.";
    match form.pick("Take", &current, takes.chain([load]), help) {
        Some(TakeChoice::Linked(index)) => version.chosen = index,
        Some(TakeChoice::LoadFile) => view.run(Command::LoadSound),
        None => {}
    }
}
