//! Wwise's tab-delimited import. It has no language column, so each language is a file.
//!
//! Wwise documents no quoting for it. So no cell starts with the user's text, or has a tab or a
//! line break in it.

use std::collections::BTreeSet;
use std::mem;
use std::path::Path;

use crate::dialogue::{Addressee, Context, Dialogue, Line, Order, Wave, unique_identifier};
use crate::exchange::{ExportDialogueError, Losses};
use crate::files;

/// The objects and events that Wwise is to make for a dialogue, ready to write in each language.
pub struct VoiceImport<'a> {
    dialogue: &'a Dialogue,
    objects: Vec<ImportedObject<'a>>,
    uses_dialogue_events: bool,
    /// What Wwise cannot hold. Writing each language's file adds to it.
    pub losses: Losses,
}

/// One row of the import, which makes the same object in every language.
struct ImportedObject<'a> {
    path: String,
    /// This is `None` for a container.
    sound: Option<SoundVoice<'a>>,
    /// The cells that make the events which play the object.
    events: Vec<String>,
}

/// A line, which Wwise holds as a Sound Voice object.
struct SoundVoice<'a> {
    wave: &'a Wave,
    line: &'a Line,
    /// The export name of the voice that says it.
    speaker: &'a str,
}

/// The cells of a row that depend on the language. They are all empty for a container.
#[derive(Default)]
struct LanguageCells {
    audio_file: String,
    originals_folder: String,
    notes: String,
}

impl<'a> VoiceImport<'a> {
    /// Plans a dialogue event for each wave, or else a play event for each context.
    /// The export names must have been frozen.
    pub fn new(
        dialogue: &'a Dialogue,
        uses_dialogue_events: bool,
    ) -> Result<Self, ExportDialogueError> {
        let mut import = Self {
            dialogue,
            objects: Vec::new(),
            uses_dialogue_events,
            losses: Losses::for_middleware(dialogue),
        };
        let all_audiences = dialogue.audiences().map_err(ExportDialogueError::TooManyGroups)?;
        for wave in dialogue.waves.values() {
            let mut taken_names = BTreeSet::new();
            let spelled_out = dialogue.spell_out(wave, &all_audiences);
            for (context, audiences) in wave.contexts.iter().zip(spelled_out) {
                if !context.is_live() {
                    continue;
                }
                let name = import.context_name(wave, context);
                if !taken_names.insert(name.to_lowercase()) {
                    return Err(ExportDialogueError::RepeatedContext {
                        wave: wave.name.clone(),
                        context: context.describe(&dialogue.voices),
                    });
                }
                import.add_context(wave, context, &name, &audiences);
            }
            if wave.mature {
                import.losses.add("the mature flag is not exported", [&wave.name]);
            }
        }
        if !uses_dialogue_events {
            let with_a_choice = dialogue.waves.values().filter(|wave| wave.contexts.len() > 1);
            import.losses.add(
                "play events do no matching, so the game picks the context",
                with_a_choice.map(|wave| &wave.name),
            );
        }
        Ok(import)
    }

    /// Names a context after its wave, its speaker and its listeners.
    fn context_name(&self, wave: &Wave, context: &Context) -> String {
        let export_name = |&voice| self.dialogue.voice_export_name(voice).to_owned();
        let mut listeners: Vec<String> = match &context.addressee {
            Addressee::Voices { voices, .. } => voices.iter().map(export_name).collect(),
            Addressee::Tags(_) => {
                vec![unique_identifier(&context.addressee.describe(&self.dialogue.voices))]
            }
            Addressee::Anyone => vec!["Anyone".to_owned()],
        };
        listeners.sort();
        let speaker = self.dialogue.voice_export_name(context.speaker);
        wave.asset_name([speaker].into_iter().chain(listeners.iter().map(String::as_str)))
    }

    /// Adds a sound for each line of a context, in a container if there are several. `audiences`
    /// are the lists of voices' export names that the context plays for.
    fn add_context(
        &mut self,
        wave: &'a Wave,
        context: &'a Context,
        name: &str,
        audiences: &BTreeSet<Vec<&str>>,
    ) {
        let speaker = self.dialogue.voice_export_name(context.speaker);
        let event_path = |listener: &str| {
            let event = &wave.export_name;
            format!(
                "{event}@Path:<Switch Group:Speaker>{speaker}.<Switch Group:Listener>{listener}"
            )
        };
        // The first object takes the events: the container, or else the only sound.
        let mut events = match context.addressee {
            _ if !self.uses_dialogue_events => vec![format!("Dialogue\\Play_{name}@Play")],
            Addressee::Anyone => vec![event_path("*")],
            _ => audiences.iter().map(|audience| event_path(&audience.join("__"))).collect(),
        };
        let lines: Vec<&Line> = context.lines.iter().filter(|line| !line.cut).collect();
        if events.is_empty() {
            let loss = "no listener or group hears these lines, so no event plays them";
            self.losses.add(loss, lines.iter().map(|line| &line.id));
        }

        let mut parent = format!("Dialogue\\{}", wave.export_name);
        if lines.len() > 1 {
            let is_shuffled = context.order == Order::Shuffle;
            if is_shuffled {
                let loss = "Wwise picks its own random order; set these containers to Shuffle";
                self.losses.add(loss, [name]);
            }
            let kind = if is_shuffled { "Random" } else { "Sequence" };
            parent += &format!("\\<{kind} Container>{name}");
            let events = mem::take(&mut events);
            self.objects.push(ImportedObject { path: parent.clone(), sound: None, events });
        }
        for line in lines {
            self.objects.push(ImportedObject {
                path: format!("{parent}\\<Sound Voice>{}", line.export_name()),
                sound: Some(SoundVoice { wave, line, speaker }),
                events: mem::take(&mut events),
            });
        }
    }

    /// Writes the file for one language, with the paths of recordings relative to `folder`.
    pub fn file(&mut self, language: &str, folder: &Path) -> String {
        let mut header = vec!["Audio File", "Object Path", "OriginalsSubFolder", "Notes"];
        let event_title = if self.uses_dialogue_events { "Dialogue Event" } else { "Event" };
        let event_columns =
            self.objects.iter().map(|object| object.events.len()).fold(1, usize::max);
        header.resize(header.len() + event_columns, event_title);

        let mut text = header.join("\t") + "\n";
        for object in &self.objects {
            let cells = match &object.sound {
                Some(sound) => sound.cells(self.dialogue, language, folder, &mut self.losses),
                None => LanguageCells::default(),
            };
            let mut row: Vec<&str> =
                vec![&cells.audio_file, &object.path, &cells.originals_folder, &cells.notes];
            row.extend(object.events.iter().map(String::as_str));
            row.resize(header.len(), "");
            text += &(row.join("\t") + "\n");
        }
        text
    }
}

impl SoundVoice<'_> {
    fn cells(
        &self,
        dialogue: &Dialogue,
        language: &str,
        folder: &Path,
        losses: &mut Losses,
    ) -> LanguageCells {
        let mut add_loss = |loss: &str| losses.add(format!("{language}: {loss}"), [&self.line.id]);
        let words = dialogue.version_with_text(self.line, language);
        if words.text.contains(breaks_a_cell) {
            add_loss("tabs and line breaks became spaces in the notes");
        }
        if !words.subtitle.is_empty() {
            add_loss("Wwise has no subtitles; the JSON export has these overrides");
        }
        let notes = format!("{}: {}", self.speaker, words.text.replace(breaks_a_cell, " "));
        let mut cells = LanguageCells { notes, ..LanguageCells::default() };

        let Some(take) = dialogue.take_of(self.line, language) else {
            add_loss("no recording, so the voice is empty");
            return cells;
        };
        let link = files::relative(folder, &take.file);
        if !files::has_extension(Path::new(&link), &["wav"]) || link.contains(breaks_a_cell) {
            add_loss("Wwise imports only WAV files with plain names, so the voice is empty");
            return cells;
        }
        let starts_plainly =
            link.starts_with(|c: char| c.is_alphanumeric() || c == '.' || c == '/');
        cells.audio_file = if starts_plainly { link } else { format!("./{link}") };
        // A folder for each line keeps takes with the same file name from replacing each other.
        let folders =
            [&self.wave.export_name, &self.line.export_name()].map(|name| files::legal_name(name));
        cells.originals_folder = folders.join("\\");
        cells
    }
}

fn breaks_a_cell(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}
