//! Collections whose clones share their memory in chunks. A change copies only the chunk that it touches, and only if a
//! clone still holds it, which is what makes a snapshot cheap.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A list in chunks of `N`, which should be a power of two.
#[derive(Clone, Debug, Default)]
pub(crate) struct SharedList<T, const N: usize> {
    chunks: Vec<Arc<[T; N]>>,
    len: usize,
}

impl<T: Clone + Default, const N: usize> SharedList<T, N> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        (index < self.len).then(|| &self[index])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.chunks.iter().flat_map(|chunk| chunk.iter()).take(self.len)
    }

    /// Returns the item's index.
    pub(crate) fn push(&mut self, item: T) -> usize {
        let index = self.len;
        if index == self.chunks.len() * N {
            self.chunks.push(Arc::new(std::array::from_fn(|_| T::default())));
        }
        self.len += 1;
        self[index] = item;
        index
    }
}

impl<T, const N: usize> Index<usize> for SharedList<T, N> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.chunks[index / N][index % N]
    }
}

impl<T: Clone, const N: usize> IndexMut<usize> for SharedList<T, N> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.chunks[index / N])[index % N]
    }
}
