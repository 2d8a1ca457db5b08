//! Reading and writing files: the parts that every format shares.

mod atomic;
mod containment;
mod error;
mod names;
mod numbers;
mod paths;
mod sheet;
mod sheet_writer;
mod table;
mod text;

use std::io::Read;
use std::path::Path;

pub use atomic::{is_read_only, write_atomically, write_bytes};
pub use containment::{contained, hush_contained_panics};
pub use error::{FileError, FileErrorKind};
pub use names::{distinct_name, legal_name};
pub use numbers::is_ambiguous;
pub use paths::{
    absolute, file_name, file_stem, folder_of, has_extension, is_same_file, real_path, relative,
    resolve,
};
pub use sheet::{Cell, Sheet, write_sheets};
pub use sheet_writer::{SheetWriter, without_apostrophe};
pub use table::{Column, Header, Row, Table};
pub use text::decode as decode_text;

/// A whole file. One that is empty, or larger than `max_megabytes`, is refused.
pub fn read(path: &Path, max_megabytes: u64) -> Result<Vec<u8>, FileError> {
    let most = max_megabytes * 1_000_000;
    let too_large =
        || FileError::over_limit(path, format!("the file is over the limit of {max_megabytes} MB"));
    let failed = |error| FileError::io(path, &error);
    let file = std::fs::File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    if length > most {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    // A pipe reports no length.
    match file.take(most + 1).read_to_end(&mut bytes).map_err(failed)? as u64 {
        0 => Err(FileError::new(path, "the file is empty")),
        length if length > most => Err(too_large()),
        _ => Ok(bytes),
    }
}
