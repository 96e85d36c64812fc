//! The reader of Quake maps.
#![no_main]

use waymesh_fuzz::{read_level, sow};

const SEED: &str = r#"{
"classname" "worldspawn"
"_tb_id" "1"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1 8 0 0
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) *b [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) a 0 0 0 1 1
}
}
"#;

libfuzzer_sys::fuzz_target!(init: { sow([SEED]) }, |bytes: &[u8]| {
    read_level(bytes);
});
