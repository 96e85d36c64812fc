//! A map that knows which of its keys have changed since they were last taken.

use std::collections::{BTreeMap, BTreeSet};

pub(crate) struct Ledger<Key, Value> {
    all: BTreeMap<Key, Value>,
    changed: BTreeSet<Key>,
}

impl<Key, Value> Default for Ledger<Key, Value> {
    fn default() -> Self {
        Self { all: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<Key: Copy + Ord, Value: PartialEq> Ledger<Key, Value> {
    pub(crate) fn get(&self, key: Key) -> Option<&Value> {
        self.all.get(&key)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = Key> {
        self.all.keys().copied()
    }

    /// `None` removes it. An equal value is no change, since physics writes the transforms of things that stand still.
    pub(crate) fn set(&mut self, key: Key, value: Option<Value>) {
        if self.get(key) != value.as_ref() {
            self.changed.insert(key);
            match value {
                Some(value) => self.all.insert(key, value),
                None => self.all.remove(&key),
            };
        }
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    pub(crate) fn take_changed(&mut self) -> BTreeSet<Key> {
        std::mem::take(&mut self.changed)
    }
}
