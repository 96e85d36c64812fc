//! STL files.

use waymesh::{Level, Point};

use super::{assert_refused, corners, resaved};

const TRIANGLE: [Point; 3] = [Point::new(0.0, 0.0, 0.0), Point::new(0.0, 0.0, 2.5), Point::new(1.0, 0.0, 0.0)];
const FACET: &str =
    "facet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex 0 0 2.5\nvertex 1 0 0\nendloop\nendfacet\n";

fn binary(count: u32) -> Vec<u8> {
    let numbers = [Point::Y].into_iter().chain(TRIANGLE).flat_map(<[f32; 3]>::from).flat_map(f32::to_le_bytes);
    format!("{:80}", "solid, yet binary").bytes().chain(count.to_le_bytes()).chain(numbers).chain([0, 0]).collect()
}

#[test]
fn text_is_read_however_it_was_saved() {
    let text = format!("solid deck one\n{FACET}endsolid deck one\nsolid\n{FACET}endsolid");
    assert_eq!(Level::from_bytes(text.as_bytes()).unwrap().names().collect::<Vec<_>>(), ["deck one"]);
    resaved(&text).into_iter().for_each(|bytes| assert_eq!(corners(bytes), [TRIANGLE; 2]));
    assert_refused(format!("solid\n{FACET}"), "cut short");
    assert_refused(text.replace("2.5", "inf"), "line 5");
}

#[test]
fn a_binary_file_may_start_like_text_but_not_claim_more_than_it_has() {
    assert_eq!(corners(binary(1)), [TRIANGLE]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("big.STL"), binary(u32::MAX)).unwrap();
    let message = Level::open(folder.path().join("big.STL")).unwrap_err().to_string();
    assert!(message.contains("has 134 bytes") && message.contains("214748364834"), "{message}");
}
