//! The PLY readers.
#![no_main]

use waymesh_fuzz::{read_level, sow};

const SEED: &str = r#"ply
format ascii 1.0
element vertex 3
property char x
property float y
property short z
element face 1
property list uchar uchar vertex_index
end_header
"#;

fn seeds() -> [Vec<u8>; 3] {
    let binary = [SEED.replace("ascii", "binary_big_endian").as_bytes(), &[1; 21], &[3, 0, 1, 2]].concat();
    let text = format!("{SEED}0 0 0\n0 0 1\n1 0 0\n4 0 1 2 1\n");
    [binary, text.replace("face", "tristrips").into(), text.into()]
}

libfuzzer_sys::fuzz_target!(init: { sow(seeds()) }, |bytes: &[u8]| {
    read_level(bytes);
});
