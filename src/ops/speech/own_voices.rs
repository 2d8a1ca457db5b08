//! The voices that the user has added, such as Piper's. They are kept in the user's own folder.

use std::path::{Path, PathBuf};

use super::program::{OUTPUT, Program};
use super::voice::SyntheticVoice;
use crate::dialogue::language_tag;
use crate::files::{self, FileError};
use crate::ops::disk::create_folder;

const FILE_NAME: &str = "voices.txt";
const MAX_MEGABYTES: u64 = 1;

/// The file that lists the user's voices. Each line is a language, a gender and a command.
pub struct OwnVoices {
    path: PathBuf,
}

/// What is wrong with a line of that file.
#[derive(Debug, PartialEq, thiserror::Error)]
enum LineError {
    #[error("a quotation mark is not closed")]
    OpenQuote,
    #[error("write a language, a gender and a command")]
    TooShort,
    #[error("the gender is \"{0}\"; write masculine or feminine")]
    Gender(String),
    #[error("the command needs {OUTPUT} where it names the WAV file to write")]
    NoOutput,
}

impl OwnVoices {
    pub fn in_folder(user_folder: &Path) -> Self {
        Self { path: user_folder.join(FILE_NAME) }
    }

    /// Returns the file's text, which is empty if there is no file.
    pub fn text(&self) -> Result<String, FileError> {
        if !self.path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(String::new());
        }
        let decoded = files::decode_text(&files::read(&self.path, MAX_MEGABYTES)?);
        Ok(decoded.map_err(|error| FileError::new(&self.path, error))?.text)
    }

    /// Replaces the file, unless a line of `text` is wrong.
    pub fn save(&self, text: &str) -> Result<(), FileError> {
        self.parse(text)?;
        let folder = files::folder_of(&self.path);
        create_folder(&folder)?;
        files::write_bytes(&self.path, text.as_bytes())
    }

    pub(super) fn read(&self) -> Result<Vec<SyntheticVoice>, FileError> {
        self.parse(&self.text()?)
    }

    fn parse(&self, text: &str) -> Result<Vec<SyntheticVoice>, FileError> {
        let lines = text.lines().map(str::trim).zip(1..);
        lines
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
            .map(|(line, number)| {
                voice(line)
                    .map_err(|error| FileError::new(&self.path, error).at(format!("line {number}")))
            })
            .collect()
    }
}

fn voice(line: &str) -> Result<SyntheticVoice, LineError> {
    let [language, gender, program, arguments @ ..] = &words(line)?[..] else {
        return Err(LineError::TooShort);
    };
    let register = gender.parse().map_err(|_| LineError::Gender(gender.clone()))?;
    if !arguments.iter().any(|argument| argument.contains(OUTPUT)) {
        return Err(LineError::NoOutput);
    }
    Ok(SyntheticVoice {
        tag: language_tag(language),
        register: Some(register),
        program: Program { arguments: arguments.to_vec(), ..Program::new(program, &[]) },
    })
}

/// Splits at spaces that are outside double quotes. Unlike in a shell, a backslash is an ordinary
/// character, because Windows has it in every path.
fn words(line: &str) -> Result<Vec<String>, LineError> {
    let mut is_quoted = false;
    let parts = line.split(|character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace() && !is_quoted
    });
    let words = parts.filter(|part| !part.is_empty()).map(|part| part.replace('"', "")).collect();
    if is_quoted { Err(LineError::OpenQuote) } else { Ok(words) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_spaces_and_backslashes_are_ordinary() {
        let read = voice("pt_BR\tFeminine  \"C:\\My Tools\\piper\" -m=\"a b\" {output}").unwrap();
        assert_eq!(read.tag, "pt-br");
        assert_eq!(read.program, Program::new("C:\\My Tools\\piper", &["-m=a b", OUTPUT]));
    }

    #[test]
    fn each_mistake_is_named() {
        assert_eq!(voice("en feminine \"piper {output}"), Err(LineError::OpenQuote));
        assert_eq!(voice("en feminine"), Err(LineError::TooShort));
        assert_eq!(voice("en piper -f {output}"), Err(LineError::Gender("piper".to_owned())));
        assert_eq!(voice("en masculine piper"), Err(LineError::NoOutput));
    }
}
