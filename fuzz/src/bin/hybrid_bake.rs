//! The hybrid bake, on any triangles.
#![no_main]

use waymesh_fuzz::{TRIANGLES, bake, sow};

libfuzzer_sys::fuzz_target!(init: { sow([TRIANGLES]) }, |bytes: &[u8]| {
    bake(waymesh::Method::Hybrid, bytes);
});
