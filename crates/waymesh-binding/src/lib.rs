//! One description of each setting and event, to which every binding is held.
//!
//! - Python and JavaScript read their settings through the [`tables`], so they have each one that is there.
//! - `tests/declarations.rs` compares the tables with the library's `with_` methods, and with what each language declares.
//! - `examples/reference` writes the bytes that Rust gives with each setting, and each binding's tests must get the same.

mod event;
mod setting;
pub mod tables;

pub use event::{Detail, EVENTS, Happening};
pub use setting::{Given, Setter, Table};
