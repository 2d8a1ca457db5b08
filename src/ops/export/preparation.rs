//! The changes to a project that go with an export.

use super::warnings::would_smooth_twice;
use crate::doppler::{Profile, Target};
use crate::entity::Id;
use crate::project::{CurveFormat, DialogueFormat, ExportContent, Project};
use crate::units::counted;

/// A copy of the project as it is exported.
///
/// The project itself gets the same changes only once the files have been written, and may have
/// been edited by then.
pub struct Prepared {
    pub project: Project,
    /// The changes in words.
    pub notes: Vec<String>,
    original: Project,
}

impl Prepared {
    pub fn new<'a>(
        original: &Project,
        contents: impl IntoIterator<Item = &'a ExportContent>,
    ) -> Self {
        let mut project = original.clone();
        let notes = contents.into_iter().filter_map(|content| prepare(&mut project, content));
        Self { notes: notes.collect(), project, original: original.clone() }
    }

    /// Gives `live` the targets and the names that the exported files rely on.
    pub fn keep_in(&self, live: &mut Project) {
        for id in self.project.profiles.changes_since(&self.original.profiles) {
            hand_smoothing_to_wwise(live, id);
        }
        let exported = &self.project.dialogue;
        for id in exported.voices.changes_since(&self.original.dialogue.voices) {
            if let Some(named) = exported.voices.get(id) {
                live.dialogue
                    .voices
                    .update(id, |voice| voice.export_name.clone_from(&named.export_name));
            }
        }
        for id in exported.waves.changes_since(&self.original.dialogue.waves) {
            if let Some(named) = exported.waves.get(id) {
                live.dialogue
                    .waves
                    .update(id, |wave| wave.export_name.clone_from(&named.export_name));
            }
        }
    }
}

/// Makes the changes that one export needs, and returns them in words.
fn prepare(project: &mut Project, content: &ExportContent) -> Option<String> {
    match *content {
        ExportContent::Curve { profile, format: CurveFormat::Wwise, .. } => {
            hand_smoothing_to_wwise(project, profile)
        }
        ExportContent::Dialogue { format, .. }
            if !matches!(format, DialogueFormat::Json | DialogueFormat::Fmod) =>
        {
            let count = project.dialogue.freeze_export_names();
            (count > 0).then(|| {
                format!(
                    "Froze {} for voices and waves, which renaming will not change",
                    counted(count, "export name")
                )
            })
        }
        _ => None,
    }
}

/// Makes Wwise the profile's target if the game's code would otherwise smooth as well, and says so.
pub fn hand_smoothing_to_wwise(project: &mut Project, id: Id<Profile>) -> Option<String> {
    let profile = project.profiles.get(id).filter(|profile| would_smooth_twice(profile))?;
    let note = format!(
        "The target of \"{}\" is now Wwise, so that Wwise smooths and the game's code does not",
        profile.name
    );
    project.profiles.update(id, |profile| profile.target = Target::Wwise);
    Some(note)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Voice;

    #[test]
    fn a_voice_that_is_renamed_during_an_export_keeps_the_name_that_was_exported() {
        let mut live = Project::default();
        let id = live.dialogue.voices.add(Voice::new("Guard"));
        let content = ExportContent::Dialogue {
            format: DialogueFormat::Unreal,
            language: None,
            speech: false,
        };
        let prepared = Prepared::new(&live, [&content]);
        live.dialogue.voices.update(id, |voice| voice.name = "Sentry".to_owned());

        prepared.keep_in(&mut live);
        let voice = live.dialogue.voices.get(id).unwrap();
        assert_eq!([&voice.name, &voice.export_name], ["Sentry", "Guard"]);
    }
}
