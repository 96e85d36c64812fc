//! The OBJ reader.
#![no_main]

use waymesh_fuzz::{read_level, sow};

const SEED: &str = r#"o deck
usemtl wood
v 0 0 0
v 0 0 2,5
v 1 0 1
v 3 0 3
v 3 0 0 # far
g a b
f 1/1 2//2 3 4 \
-1
"#;

libfuzzer_sys::fuzz_target!(init: { sow([SEED]) }, |bytes: &[u8]| {
    read_level(bytes);
});
