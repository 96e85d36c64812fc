//! The readers of Moving AI grids and scenarios.
#![no_main]

use waymesh::Importer;
use waymesh::grid::Grid;
use waymesh_fuzz::{sow, use_mesh, with_file};

const GRID: &str = "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n..T\n";
const SCENARIOS: &str = "version 1\n0\ta.map\t3\t3\t0\t0\t2\t1\t3.0\n";

libfuzzer_sys::fuzz_target!(init: { sow([GRID, SCENARIOS]) }, |bytes: &[u8]| {
    use_mesh(Importer::new().bytes(bytes));
    with_file(bytes, |file| drop(Grid::from_bytes(GRID.as_bytes()).unwrap().read_scenarios(file)));
});
