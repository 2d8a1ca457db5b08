//! Things with a stable id and a name.

mod collection;
mod error;
mod id;
mod named;
mod stable;

pub use collection::Collection;
pub use error::{EntityError, Referrer};
pub use id::{Id, ParseIdError};
pub use named::Named;
pub(crate) use named::refuse_if_used;
pub use stable::{digest, identifier};
