//! The STL readers.
#![no_main]

use waymesh_fuzz::{read_level, sow};

const SEED: &str = r#"solid a
facet normal 0 1 0
outer loop
vertex 0 0 0
vertex 0 0 1
vertex 1 0 0
endloop
endfacet
endsolid
"#;

libfuzzer_sys::fuzz_target!(init: { sow([SEED.as_bytes(), &[&[0; 80][..], &[1, 0, 0, 0], &[63; 50]].concat()]) }, |bytes: &[u8]| {
    read_level(bytes);
});
