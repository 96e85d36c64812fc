//! The `.wm` file, as it is and behind its checksum.
#![no_main]

use waymesh::NavMesh;
use waymesh_fuzz::{mesh, sealed, sow, unsealed, use_mesh};

libfuzzer_sys::fuzz_target!(init: { sow([mesh(), mesh().with_index()].map(|mesh| unsealed(mesh.to_bytes()))) }, |bytes: &[u8]| {
    use_mesh(NavMesh::from_bytes(bytes));
    use_mesh(NavMesh::from_bytes(&sealed(bytes)));
});
