//! The plugin in a real `App` with no window.

mod agents;
mod edits;
mod level;
mod sources;
mod support;
