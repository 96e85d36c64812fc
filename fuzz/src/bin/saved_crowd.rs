//! Saved crowds, behind their checksum.
#![no_main]

use waymesh::crowd::Crowd;
use waymesh_fuzz::{AGENTS, mesh, sealed, sow, unsealed, walk};

fn seed() -> Vec<u8> {
    let mut crowd = Crowd::new(&mesh());
    crowd.add_from_json(AGENTS).unwrap();
    crowd.step(&mesh(), 0.1).unwrap();
    unsealed(crowd.to_bytes())
}

libfuzzer_sys::fuzz_target!(init: { sow([seed()]) }, |bytes: &[u8]| {
    if let Ok(crowd) = Crowd::from_bytes(&sealed(bytes), &mesh()) {
        walk(crowd, &mesh());
    }
});
