//! PLY files.

use waymesh::Point;

use super::{assert_refused, corners, resaved};

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.5], [1.0, 0.0, 2.5], [1.0, 0.0, 0.0]];
const BODY: &str = "10 0 0 0\n1 0 0 2.5\n1 1 0 2.5\nnan 1 0 0\n4 0 1 2 3\n";

fn header(format: &str) -> String {
    let vertices = "element vertex 4\nproperty uchar red\nproperty float x\nproperty float y\nproperty float z";
    format!(
        "ply\nformat {format} 1.0\nmade by hand\n{vertices}\nelement face 1\nproperty list uchar short vertex_index\nend_header\n"
    )
}

#[test]
fn every_encoding_gives_the_same_triangles() {
    let text = header("ascii") + BODY;
    let expected = corners(&text);
    assert!(expected.len() == 2 && SQUARE.iter().all(|&corner| expected.as_flattened().contains(&Point::from(corner))));
    resaved(&text).into_iter().for_each(|bytes| assert_eq!(corners(bytes), expected));
    for (format, line_end) in
        [("binary_little_endian", "\n"), ("binary_big_endian", "\r\n"), ("binary_big_endian", "\r")]
    {
        let ordered = |mut bytes: Vec<u8>| {
            bytes.chunks_mut(4).filter(|_| format.contains("big")).for_each(<[u8]>::reverse);
            bytes
        };
        // The first byte of the data is a line feed.
        let vertices = SQUARE.map(|corner| [vec![b'\n'], ordered(corner.map(f32::to_le_bytes).concat())].concat());
        let face = [0_i16, 1, 2, 3].map(|corner| ordered(corner.to_le_bytes().into())).concat();
        let bytes = [header(format).replace('\n', line_end).into(), vertices.concat(), vec![4], face].concat();
        assert_eq!(corners(&bytes), expected);
        assert_refused(&bytes[..bytes.len() - 1], "face 0 of 1: the file ends");
        assert_eq!(corners([&bytes[..], b"\n"].concat()), expected);
        assert_refused([&bytes[..], &[0; 3]].concat(), "3 bytes are left over");
        let data = &bytes[header(format).replace('\n', line_end).len()..];
        for (others, last) in [("\n", "\r\n"), ("\r\n", "\n"), ("\n", " \n")] {
            assert_eq!(
                corners([header(format).trim_end().replace('\n', others).as_bytes(), last.as_bytes(), data].concat()),
                expected
            );
        }
    }
}

#[test]
fn strips_alternate_and_start_again() {
    let text = header("ascii").replace("face", "tristrips") + &BODY.replace("4 0 1 2 3", "8 0 1 3 2 -1 0 1 2");
    assert_eq!(corners(text), [[0, 1, 3], [3, 1, 2], [0, 1, 2]].map(|face| face.map(|at| Point::from(SQUARE[at]))));
}

#[test]
fn a_header_that_does_not_fit_its_data_is_refused() {
    let text = header("ascii") + BODY;
    assert_refused(text.replace("face 1", "face 4000000000"), "face 1 of 4000000000");
    assert_refused(text.replace("face 1", "face 0"), "the end of the file");
    assert_refused(text.replace("property uchar red\n", ""), "the end of the line");
    assert_refused(text.replace("float z", "float w"), "no x, y and z");
    assert_refused(text.replace("2 3\n", "2 9\n"), "vertex 9");
    assert_eq!(corners(text.replace("end_header", "element empty 999999999999999999\nend_header")).len(), 2);
}
