//! The reader of Detour's tile sets.
#![no_main]

use waymesh::Importer;
use waymesh_fuzz::{mesh, sow, use_mesh};

libfuzzer_sys::fuzz_target!(init: { sow([mesh().to_detour().unwrap()]) }, |bytes: &[u8]| {
    use_mesh(Importer::new().bytes(bytes));
});
