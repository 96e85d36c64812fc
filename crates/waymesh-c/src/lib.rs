//! Waymesh for C and C++. The comments on public items become the header's, whose top states what callers must keep to.

#![allow(unsafe_code, reason = "this is the boundary to C")]
#![allow(clippy::missing_safety_doc, reason = "one contract holds for every call, and the header states it")]

pub mod bake;
mod boundary;
pub mod builder;
pub mod crowd;
pub mod edit;
pub mod filter;
pub mod grid;
pub mod level;
pub mod mesh;
pub mod point;
pub mod query;
pub mod search;
pub mod status;
