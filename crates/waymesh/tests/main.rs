//! The library as its users call it. The tests are one program, because each program is compiled and linked alone.

mod analysis;
mod bake;
mod crowd;
mod debug;
mod drawing;
mod edits;
mod files;
mod flat;
mod geodesics;
mod grid;
mod level;
mod mesh;
mod overlaps;
mod paths;
mod pictures;
mod promises;
mod quake;
mod queries;
mod rules;
mod saved_crowds;
mod saved_levels_and_paths;
mod streaming;
mod support;
mod surfaces;
