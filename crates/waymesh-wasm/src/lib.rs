//! The WebAssembly behind the JavaScript package. Its only caller is the TypeScript in `web/package/src`, which has the
//! public names, types and documentation.
//!
//! It is built three times: with no feature for `waymesh/runtime`, with `core` for `waymesh`, and with `tools`.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod crowd;
#[cfg(feature = "core")]
mod draw;
mod edit;
mod field;
#[cfg(feature = "core")]
mod grid;
mod group;
mod input;
#[cfg(feature = "core")]
mod level;
mod mesh;
mod meter;
mod order;
mod output;
mod path;
mod polygon;
mod query;
mod reach;
#[cfg(feature = "core")]
mod rebake;
mod search;
mod settings;
mod shape;
mod space;
mod stream;
#[cfg(feature = "tools")]
mod tools;
