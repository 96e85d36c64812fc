//! Waymesh for C and C++. The comments on public items become the header's, whose top states what callers must keep to.

#![allow(unsafe_code, reason = "this is the boundary to C")]
#![allow(clippy::missing_safety_doc, reason = "one contract holds for every call, and the header states it")]

pub mod agent;
pub mod agent_settings;
pub mod bake;
pub mod bake_settings;
pub mod batch;
mod boundary;
pub mod builder;
pub mod crossing;
pub mod crowd;
pub mod destination;
pub mod edit;
pub mod edits;
pub mod event;
pub mod explain;
pub mod field;
pub mod filter;
pub mod grid;
pub mod group;
pub mod import;
pub mod index;
pub mod level;
pub mod link_settings;
pub mod mesh;
pub mod meter;
pub mod part;
pub mod path;
pub mod point;
pub mod polygon;
mod progress;
pub mod query;
pub mod reach;
pub mod rebake;
pub mod report;
pub mod sampler;
pub mod search;
pub mod search_settings;
pub mod shape;
pub mod status;
pub mod stream;
