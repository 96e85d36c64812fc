//! Maps as editors write them, and damaged ones.

use fastrand::Rng;
use waymesh::{ErrorKind, Level};

use super::maps::{cube, entity, read, volume, world};
use crate::support::seeds;

const PATCH: &str = "{\npatchDef2\n{\nbase/arch\n( 3 1 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}\n}\n";

fn clean() -> String {
    world(&cube("rock"))
}

#[test]
fn a_map_saved_another_way_is_the_same_level() {
    let clean = clean();
    let valve = "[ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";
    let primitives = cube("( ( 1 0 0 ) ( 0 1 0 ) ) rock").replace(" 1 1\n", "\n");
    let texts = [
        format!("\u{feff}// Game: Quake\n; \"asset\"\n{clean}\u{1a}"),
        clean.replace('\n', " // { ( \"\r"),
        clean.replace('\n', "\r\n\t"),
        clean.replace('\n', " "),
        clean.replace("( ", "(").replace(" )", ")").replace("\n}", "}"),
        clean.replace("8.5", "+0.85E1"),
        clean.replace('.', ","),
        clean.replace("0 0 0 1 1", valve),
        clean.replace("0 0 0 1 1", "[1 0 0 8] [0 -1 0 8] 8 8 8 134217728 8 8"),
        clean.replace("0 0 0 1 1", "-nan(ind) 1.#INF 8 8 8 0 8 8"),
        clean.replace("rock", "{fence"),
        clean.replace("rock", "#rock(2)"),
        clean.replace("rock", "\"old rock\""),
        world(&format!("\"wad\" \"C:\\quake\\\"\n\"asset\" \"a \\\"}}\\\" // b\"\n{}", cube("rock"))),
        world(&format!("{{\nbrushDef\n{primitives}}}\n")),
        format!("{{\n{}}}\n{}", cube("rock"), entity("light", "")),
    ];
    assert_eq!(volume(&read(&clean)), 8.5 * 8.5 * 8.5);
    texts.iter().for_each(|text| assert!(read(text).triangles().eq(read(&clean).triangles()), "{text}"));
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    let clean = clean();
    for (text, line, cause) in [
        (clean.replacen("8.5", "nan", 1), 5, "\"nan\""),
        (clean.replacen(") (", ") 7 (", 1), 4, "three points"),
        (clean.replacen("}\n", "", 1), 11, "cut short"),
        (clean.replacen("}\n", "{\n", 1), 10, "end the brush"),
        (clean.replace("spawn\"", "spawn"), 2, "never closed"),
        (format!("{clean}}}"), 12, "entity"),
        (format!("Version 2\n{clean}"), 1, "Doom 3"),
        (world(&PATCH.replace("0 0 0 0 0 )", "0 0 0 0 0 (")), 9, "a point of the patch"),
        (world("\"_tb_id\" \"1\"\n\"_tb_group\" \"1\"\n"), 1, "in each other"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let error = Level::from_bytes(text.replace('\n', line_end).as_bytes()).unwrap_err();
            assert_eq!((error.kind(), error.line()), (ErrorKind::Format, Some(line)), "{error}");
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}

#[test]
fn patches_can_be_left_out() {
    let text = world(&(PATCH.to_owned() + &cube("rock")));
    for name in ["patchDef", "arch"] {
        let rules = waymesh::ReadOptions::new().with_passable(name);
        assert_eq!(Level::from_bytes_with(text.as_bytes(), &rules).unwrap().triangle_count(), 12);
    }
}

#[test]
fn a_map_that_is_cut_short_is_refused() {
    let whole = clean();
    assert!((0..whole.trim_end().len()).all(|length| Level::from_bytes(&whole.as_bytes()[..length]).is_err()));
}

#[test]
fn a_damaged_map_is_refused_or_gives_closed_solids() {
    let words = ["{", "}", "(", ")", "[", "]", "\"", "\\", "//", "é", "-3", "1e300", "1e-300", "0.001", "patchDef2"];
    let clean = clean();
    for seed in seeds(2000) {
        let mut random = Rng::with_seed(seed);
        let mut text: Vec<_> = clean.split(' ').collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text[at] = words[random.usize(..words.len())];
        }
        if let Ok(level) = Level::from_bytes(text.join(" ").as_bytes()) {
            assert!(volume(&level) >= 0.0, "seed {seed}");
        }
    }
}
