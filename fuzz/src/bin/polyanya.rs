//! The reader of Polyanya meshes, and the importer behind it.
#![no_main]

use waymesh::Importer;
use waymesh_fuzz::{sow, use_mesh};

const SEEDS: [&str; 2] = [
    "mesh\n3\n4 2\n0 0\n4 0\n4 4\n0 4\n1 3 1 2 3 2 0 0\n1 3 1 3 4 0 1 0\n",
    "mesh\n2\n3 1\n0 0 2 0 -1\n4 0 2 0 -1\n0 4 2 0 -1\n3 0 1 2 -1 -1 -1\n",
];

libfuzzer_sys::fuzz_target!(init: { sow(SEEDS) }, |bytes: &[u8]| {
    use_mesh(Importer::new().bytes(bytes));
});
