//! Other people's parsers can panic on a damaged file. Here that is an error like any other.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use super::FileError;

thread_local! {
    /// True while this thread is inside a call to [`contained`].
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `parse`, and turns a panic in it into an error about `path` and one warning in the log.
pub fn contained<T>(
    path: &Path,
    parse: impl FnOnce() -> Result<T, FileError>,
) -> Result<T, FileError> {
    let was_contained = IS_CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_CONTAINED.set(was_contained);
    result.unwrap_or_else(|payload| {
        // The debug format keeps a message of several lines on one.
        log::warn!("the reader of {} panicked: {:?}", path.display(), panic_message(&*payload));
        Err(FileError::new(path, "the file is too damaged to be read; save or export it again"))
    })
}

/// Keeps the panics that [`contained`] catches from reaching the present panic hook, which would
/// report them as crashes. Call it after that hook has been installed.
pub fn hush_contained_panics() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_CONTAINED.get() {
            previous_hook(info);
        }
    }));
}

fn panic_message(payload: &(dyn Any + Send)) -> &str {
    match payload.downcast_ref::<String>() {
        Some(formatted) => formatted,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_that_names_the_file() {
        let result = contained::<()>(Path::new("a.ogg"), || panic::resume_unwind(Box::new("bad")));
        assert_eq!(
            result.unwrap_err().to_string(),
            "a.ogg: the file is too damaged to be read; save or export it again"
        );
        assert!(!IS_CONTAINED.get());
    }

    #[test]
    fn the_message_is_found_in_either_kind_of_payload() {
        assert_eq!(panic_message(&"literal"), "literal");
        assert_eq!(panic_message(&"formatted".to_owned()), "formatted");
    }
}
