//! Compiles the C++ shim against the Recast and Detour that `recastnavigation-sys` has built.

use std::env;
use std::path::PathBuf;

fn main() {
    let root = env::var_os("DEP_RECAST_ROOT").expect("Recast was not built from source: set RECAST_VENDOR=true");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .define("NDEBUG", None)
        .include(PathBuf::from(root).join("include/recastnavigation"))
        .files(["shim/recast.cpp", "shim/detour.cpp"])
        .files(["shim/detour_spatial.cpp", "shim/tile_cache.cpp", "shim/crowd.cpp"])
        .compile("shim");
    println!("cargo::rerun-if-changed=shim");
}
