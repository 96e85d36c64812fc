//! The plugin in a real `App` with no window.

mod agents;
mod edits;
mod groups;
mod inquiries;
mod level;
mod orders;
mod poses;
mod reflection;
mod sources;
mod streaming;
mod support;
mod surfaces;
