//! The reader of agents, and their first steps.
#![no_main]

use waymesh::crowd::Crowd;
use waymesh_fuzz::{AGENTS, mesh, sow, walk};

libfuzzer_sys::fuzz_target!(init: { sow([AGENTS]) }, |bytes: &[u8]| {
    let mut crowd = Crowd::new(&mesh());
    if crowd.add_from_json(bytes).is_ok() {
        walk(crowd, &mesh());
    }
});
