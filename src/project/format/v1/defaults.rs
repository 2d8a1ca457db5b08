//! The rule by which format 1 leaves a field out.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
