//! Other programs' files, made in code.

mod compressed;
mod detour;
mod dialects;
mod gltf;
mod obj;
mod ply;
mod poses;
mod refusals;
mod stl;

use waymesh::{Level, Point};

fn corners(bytes: impl AsRef<[u8]>) -> Vec<[Point; 3]> {
    Level::from_bytes(bytes.as_ref()).unwrap().triangles().collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, words: &str) {
    let message = Level::from_bytes(bytes.as_ref()).unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

/// The ways in which editors save a text.
fn resaved(text: &str) -> [Vec<u8>; 6] {
    [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace(".5", ",5").replace(' ', " \t").into(),
        text.to_uppercase().into(),
    ]
}
