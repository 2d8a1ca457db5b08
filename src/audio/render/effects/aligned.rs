//! A buffer that starts on a cache line, so that no vector's load or store crosses one.

use std::ops::{Deref, DerefMut, Range};

const CACHE_LINE_BYTES: usize = 64;

pub(super) struct Aligned<T> {
    storage: Vec<T>,
    used: Range<usize>,
}

impl<T: Copy + Default> Aligned<T> {
    pub fn zeroed(length: usize) -> Self {
        let spare = CACHE_LINE_BYTES / size_of::<T>();
        let storage = vec![T::default(); length + spare];
        // Where no element lies on a cache line, the buffer is only slower.
        let start = storage.as_ptr().align_offset(CACHE_LINE_BYTES).min(spare);
        Self { storage, used: start..start + length }
    }

    pub fn from_fn(length: usize, value_at: impl Fn(usize) -> T) -> Self {
        let mut buffer = Self::zeroed(length);
        for (index, value) in buffer.iter_mut().enumerate() {
            *value = value_at(index);
        }
        buffer
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.storage[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.used.clone()]
    }
}
