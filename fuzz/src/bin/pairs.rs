//! The reader of pairs files.
#![no_main]

use waymesh_fuzz::{sow, with_file};

libfuzzer_sys::fuzz_target!(init: { sow(["x1,y1,z1,x2,y2,z2\n# note\n1,2,3,4,5,6,7\n", "0,5;1;2;3;4;5\r\n1 2 3\t4 5 6"]) }, |bytes: &[u8]| {
    with_file(bytes, |file| drop(waymesh::read_pairs(file)));
});
