//! Puts the errors of RON's parser in a designer's words.

use ron::Error;

/// Says what is wrong where the parser stopped, and what to do about it.
pub fn describe(error: &Error) -> String {
    format!("{}; correct it in a text editor, or go back to an earlier copy", cause(error))
}

fn cause(error: &Error) -> String {
    match error {
        Error::Eof => "the file ends too soon".to_owned(),
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => {
            format!("the field \"{field}\" is given twice")
        }
        Error::NoSuchStructField { found, .. } => format!("Passby knows no field \"{found}\" here"),
        Error::NoSuchEnumVariant { found, expected, .. } => {
            format!("\"{found}\" is not one of {}", expected.join(", "))
        }
        Error::ExpectedDifferentLength { .. } => {
            "these brackets hold the wrong number of values".to_owned()
        }
        Error::ExpectedStringEnd => "this text has no closing quotation mark".to_owned(),
        Error::InvalidEscape(_) => "a backslash in a text has to be written twice".to_owned(),
        Error::IntegerOutOfBounds => "this number is out of range".to_owned(),
        Error::TrailingCharacters => "there is more text after the end of the project".to_owned(),
        _ => match expectation(error) {
            Some(expected) => format!("there should be {expected} here"),
            None => "the file is damaged here".to_owned(),
        },
    }
}

/// Names what the parser was looking for, if that is all that the error tells.
fn expectation(error: &Error) -> Option<&'static str> {
    Some(match error {
        Error::ExpectedBoolean => "true or false",
        Error::ExpectedFloat => "a number",
        Error::ExpectedInteger => "a whole number",
        Error::ExpectedString => "a text in quotation marks",
        Error::ExpectedIdentifier => "a name",
        Error::ExpectedComma => "a comma",
        Error::ExpectedMapColon => "a colon",
        Error::ExpectedArray => "a \"[\"",
        Error::ExpectedArrayEnd => "a \"]\"",
        Error::ExpectedMap => "a \"{\"",
        Error::ExpectedMapEnd => "a \"}\"",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "a \"(\"",
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => "a \")\"",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Emitter {
        gain: f64,
    }

    #[test]
    fn a_slip_in_a_text_editor_is_told_plainly() {
        for (text, expected) in [
            ("()", "the field \"gain\" is missing"),
            ("(gain: 1, gain: 2)", "the field \"gain\" is given twice"),
            ("(colour: 3)", "Passby knows no field \"colour\" here"),
            ("(gain: loud)", "there should be a number here"),
            ("(gain: 1))", "there is more text after the end of the project"),
        ] {
            assert_eq!(cause(&ron::from_str::<Emitter>(text).unwrap_err().code), expected);
        }
    }
}
