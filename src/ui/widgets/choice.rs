//! Enums that the user picks from.

use strum::{EnumMessage, VariantArray};

/// An enum whose variants have labels, and doc comments that serve as tooltips.
pub trait Choice: VariantArray + EnumMessage + Copy + PartialEq {
    /// Returns the variant's `#[strum(message)]`.
    fn label(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// Returns the variant's doc comment, on one line.
    fn help(self) -> String {
        self.get_documentation().unwrap_or_default().trim().replace('\n', " ")
    }
}

impl<T: VariantArray + EnumMessage + Copy + PartialEq> Choice for T {}
