//! Quake maps, in every command that takes a level.

use serde_json::json;

use crate::support::Folder;

/// An entity with one box, which starts at the origin.
fn entity(class: &str, [x, y, z]: [u32; 3], texture: &str) -> String {
    let planes = [
        "( 0 0 1 ) ( 0 0 0 ) ( 0 1 0 )".to_owned(),
        "( 1 0 0 ) ( 0 0 0 ) ( 0 0 1 )".to_owned(),
        "( 0 1 0 ) ( 0 0 0 ) ( 1 0 0 )".to_owned(),
        format!("( {x} 1 0 ) ( {x} 0 0 ) ( {x} 0 1 )"),
        format!("( 0 {y} 1 ) ( 0 {y} 0 ) ( 1 {y} 0 )"),
        format!("( 1 0 {z} ) ( 0 0 {z} ) ( 0 1 {z} )"),
    ];
    let faces = planes.map(|plane| format!("{plane} {texture} 0 0 0 1 1\n")).concat();
    format!("{{\n\"classname\" \"{class}\"\n{{\n{faces}}}\n}}\n")
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "hall.map",
        entity("worldspawn", [640, 640, 32], "stone") + &entity("func_door", [32, 640, 288], "iron"),
    );
    folder
}

#[test]
fn z_is_up_unless_a_flag_says_otherwise() {
    let folder = folder();
    for command in ["bake", "import", "import --solid func_door"] {
        assert_eq!(folder.json(&format!("{command} hall.map -o hall.wm"))["up"], json!([0.0, 0.0, 1.0]), "{command}");
    }
    assert_eq!(folder.json("import hall.map -o hall.wm --up y")["up"], json!([0.0, 1.0, 0.0]));
    folder.text("export hall.map -o plain.svg");
    folder.text("export hall.map -o told.svg --up z");
    assert_eq!(folder.read("plain.svg"), folder.read("told.svg"));
}

#[test]
fn flags_say_which_brushes_are_solid() {
    let folder = folder();
    assert_eq!(folder.json("info hall.map")["names"], json!(["stone", "worldspawn"]));
    assert_eq!(folder.json("info hall.map --solid func_* --passable stone")["names"], json!(["func_door", "iron"]));
    assert_eq!(folder.json("bake hall.map -o hall.wm --solid iron --block func_door --area stone=1")["triangles"], 24);
    folder.refuses("info hall.map --solid func_dor", 1, "\"func_door\"");
    folder.refuses("import floors.obj -o out.wm --passable hall", 1, "only a Quake map");
    folder.refuses("info hall.wm --solid iron", 1, "only a Quake map");
}

#[test]
fn a_fault_is_told_by_file_and_line() {
    let folder = Folder::new();
    folder.write("bad.MAP", entity("worldspawn", [1; 3], "stone").replacen("( 1 0 0 )", "( 1 0 )", 1));
    folder.refuses("bake bad.MAP -o out.wm", 1, "bad.MAP:5: expected three finite numbers");
}

#[test]
fn a_map_is_baked_for_its_player_in_all_that_no_flag_gives() {
    let agent = |flags: &str| folder().json(&format!("bake hall.map -o hall.wm {flags}"))["agent"].take();
    assert_eq!(agent(""), json!({"radius": 16.0, "height": 56.0, "climb": 18.0, "slope": 45.0}));
    assert_eq!(agent("--radius 32"), json!({"radius": 32.0, "height": 56.0, "climb": 18.0, "slope": 45.0}));
}
