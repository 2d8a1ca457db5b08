//! Things with a stable id and a name.

mod collection;
mod error;
mod file_stem;
mod id;
mod named;
mod spelling;
mod stable;

pub use collection::Collection;
pub use error::{EntityError, Referrer};
pub(crate) use file_stem::{
    FORBIDDEN_MARKS, MAX_STEM_BYTES, check_stem, is_device_name, shortened,
};
pub use id::{Id, ParseIdError};
pub use named::Named;
pub(crate) use named::refuse_if_used;
pub(crate) use spelling::{collision_key, folded, normalised, same_name};
pub use stable::{digest, identifier};
