//! Dialogue for a game. Given a file's name, the others go beside it; given a folder, all go in it.

use std::path::{Path, PathBuf};

use super::{Bundle, Needs, takes};
use crate::dialogue::{Dialogue, unique_identifier};
use crate::exchange::unreal::dialogue as unreal;
use crate::exchange::wwise::voices;
use crate::exchange::{Losses, dialogue_json};
use crate::files;
use crate::project::DialogueFormat;

/// Of each kind, in a warning. The report has them all.
const MAX_NAMED: usize = 5;

struct Destination {
    /// The file that was asked for, if it was not a folder.
    file: Option<PathBuf>,
    folder: PathBuf,
}

impl Destination {
    fn new(path: &Path) -> Self {
        let file = (path.extension().is_some() && !path.is_dir()).then(|| path.to_owned());
        Self { folder: file.as_deref().and_then(Path::parent).unwrap_or(path).to_owned(), file }
    }

    fn main(&self, usual: &str) -> PathBuf {
        self.file.clone().unwrap_or_else(|| self.folder.join(usual))
    }

    fn other(&self, name: &str) -> PathBuf {
        self.file.as_ref().map_or_else(|| self.folder.join(name), |file| file.with_extension(name))
    }

    /// What links to recordings start from.
    fn anchor(&self) -> PathBuf {
        files::folder_of(&self.main("file"))
    }

    fn bundle(
        self,
        mut files: Vec<(PathBuf, String, Needs)>,
        losses: &Losses,
        digest: u64,
    ) -> Bundle {
        let listed: String =
            losses.lines(usize::MAX).iter().map(|line| format!("- {line}\n")).collect();
        files.push((
            self.other("not-exported.md"),
            format!("# What this target does not hold\n\n{listed}"),
            Needs::Nothing,
        ));
        Bundle {
            folder: self.file.is_none().then_some(self.folder),
            files,
            detail: String::new(),
            warnings: losses.lines(MAX_NAMED),
            digest,
        }
    }
}

pub(super) fn bundle(
    dialogue: &Dialogue,
    format: DialogueFormat,
    language: Option<&str>,
    path: &Path,
) -> Result<Bundle, String> {
    let (chosen, to) = (dialogue.language(language)?, Destination::new(path));
    let all: Vec<&str> = dialogue.languages.iter().map(String::as_str).collect();
    match format {
        DialogueFormat::Json => {
            let file = (
                path.to_owned(),
                dialogue_json::write(dialogue, &files::folder_of(path)),
                Needs::GameBuild,
            );
            let mut losses = Losses::default();
            let digest = takes::survey(dialogue, &all, &mut losses);
            Ok(Bundle {
                files: vec![file],
                warnings: losses.lines(MAX_NAMED),
                digest,
                ..Bundle::default()
            })
        }
        DialogueFormat::Unreal => {
            let unreal::Assets { script, lookup, mut losses } =
                unreal::write(dialogue, chosen, &to.anchor())?;
            let files = [
                (to.main("import_dialogue.py"), script),
                (to.other("lookup.csv"), lookup),
                (to.folder.join("passby_dialogue.h"), unreal::RESOLVER.to_owned()),
            ];
            let digest = takes::survey(dialogue, &[chosen], &mut losses);
            Ok(to.bundle(
                files.map(|(path, text)| (path, text, Needs::GameBuild)).into(),
                &losses,
                digest,
            ))
        }
        DialogueFormat::WwiseDialogueEvents | DialogueFormat::WwisePlayEvents => {
            let mut import =
                voices::Import::new(dialogue, format == DialogueFormat::WwiseDialogueEvents)?;
            let wanted = if language.is_some() { vec![chosen] } else { all };
            let digest = takes::survey(dialogue, &wanted, &mut import.losses);
            let file = |language: &str| {
                let is_plain =
                    language.chars().all(|c| c.is_ascii_alphanumeric() || "-_()".contains(c));
                let name = format!(
                    "{}.txt",
                    if is_plain { language.to_owned() } else { unique_identifier(language) }
                );
                let path = if language == chosen { to.main(&name) } else { to.other(&name) };
                (path, import.file(language, &to.anchor()), Needs::Middleware)
            };
            let files = wanted.into_iter().map(file).collect();
            Ok(to.bundle(files, &import.losses, digest))
        }
    }
}
