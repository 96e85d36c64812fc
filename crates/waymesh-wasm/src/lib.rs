//! The WebAssembly behind the JavaScript package. Its only caller is the TypeScript in `web/package/src`, which has the
//! public names, types and documentation.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod crowd;
mod edit;
mod grid;
mod input;
mod level;
mod mesh;
mod output;
mod search;
mod settings;
#[cfg(feature = "tools")]
mod tools;
