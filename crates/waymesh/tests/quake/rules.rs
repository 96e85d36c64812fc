//! Which brushes are solid, and the names that they go by.

use waymesh::{ErrorKind, Level, ReadOptions};

use super::maps::{cube, entity, read, world};

/// Whether the one brush in some entities is kept.
pub(super) fn is_solid(entities: &str, rules: &ReadOptions) -> bool {
    let text = entity("func_wall", &cube("other")) + entities;
    Level::from_bytes_with(text.as_bytes(), rules).unwrap().triangle_count() == 24
}

fn door_in_groups() -> String {
    let layer = "\"_tb_name\" \"Cellar\"\n\"_tb_id\" \"1\"\n\"_tb_layer_omit_from_export\" \"1\"\n";
    let group = "\"_tb_name\" \"Old gate\"\n\"_tb_id\" \"2\"\n\"_tb_layer\" \"1\"\n";
    let door = format!("\"targetname\" \"gate1\"\n\"_tb_group\" \"2\"\n{}", cube("e1u1/iron"));
    entity("func_door", &door) + &entity("func_group", group) + &entity("func_group", layer)
}

#[test]
fn by_default_only_what_stops_a_player_for_good_is_solid() {
    let rules = ReadOptions::new();
    for class in ["trigger_once", "func_detail_illusionary", "func_door_secret", "func_plat", "FUNC_BUTTON"] {
        assert!(!is_solid(&entity(class, &cube("rock")), &rules), "{class}");
    }
    for texture in ["*water0", "!lava", "HINT", "common/skip", "e1u1/trigger", "origin"] {
        assert!(!is_solid(&world(&cube(texture)), &rules), "{texture}");
        assert!(is_solid(&world(&cube(texture).replacen(texture, "rock", 1)), &rules), "{texture}");
    }
    for texture in ["clip", "sky1", "skipper", "wa*ter", "func_door"] {
        assert!(is_solid(&entity("func_detail", &cube(texture)), &rules), "{texture}");
    }
    assert!(!is_solid(&world(&cube("pond").replace("1 1\n", "1 1 32 0 0\n")), &rules));
    assert!(!is_solid(&world(&cube("pond").replace("0 0 0 1 1", "[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 32 0 0")), &rules));
}

#[test]
fn a_pattern_finds_a_brush_by_any_of_its_names() {
    let door = door_in_groups();
    let door = door.replace("_export\" \"1", "_export\" \"0");
    let wall = door.replace("func_door", "func_detail");
    for pattern in ["gate1", "g*e*1", "old gate", "Cellar", "iron", "e1u1/*", "func_d*"] {
        assert!(is_solid(&door, &ReadOptions::new().with_solid(pattern)), "{pattern}");
        assert!(!is_solid(&wall, &ReadOptions::new().with_passable(pattern)), "{pattern}");
    }
    for pattern in ["*gate2", "ate*", r"\*", r"\*iron", "iron*n"] {
        assert!(!is_solid(&door, &ReadOptions::new().with_solid(pattern)), "{pattern}");
    }
    assert!(is_solid(&world(&cube("*lava1")), &ReadOptions::new().with_solid(r"\*lava*")));
    assert!(is_solid(&door, &ReadOptions::new().with_solid("func_*").with_passable("*")));
}

#[test]
fn the_names_are_the_level_s_own_too() {
    let text = world(&cube("rock").replacen("rock", "moss", 1)) + &door_in_groups();
    let map = Level::from_bytes_with(text.as_bytes(), &ReadOptions::new().with_solid("gate1")).unwrap();
    let without = |name: &str| {
        let mut map = map.clone();
        map.skip(name).unwrap();
        map
    };
    for name in ["worldspawn", "func_door", "gate1", "Old gate", "Cellar", "e1u1/iron"] {
        assert_eq!(without(name).triangle_count(), 12, "{name}");
    }
    let mut moss = read(&world(&cube("rock").replacen("rock", "moss", 1)));
    moss.skip("rock").unwrap();
    assert_eq!(moss.bounds().unwrap().high.to_array(), [0.0, 8.5, 8.5]);
}

#[test]
fn rules_that_cannot_apply_are_refused() {
    let rules = ReadOptions::new().with_solid("gate");
    let misspelt = Level::from_bytes_with(door_in_groups().as_bytes(), &rules).unwrap_err();
    assert!(misspelt.kind() == ErrorKind::UnknownName && misspelt.to_string().contains("\"gate1\""), "{misspelt}");
    let other_format = Level::from_bytes_with(b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3", &rules).unwrap_err();
    assert!(other_format.to_string().contains("only a Quake map"), "{other_format}");
    let only_a_door = Level::from_bytes(door_in_groups().as_bytes()).unwrap_err();
    assert!(only_a_door.to_string().contains("none is solid"), "{only_a_door}");
}

#[test]
fn what_a_single_player_never_meets_is_left_out_unless_it_is_asked_for() {
    let (plain, solid) = (ReadOptions::new(), |name| ReadOptions::new().with_solid(name));
    let omitted = door_in_groups().replace("func_door", "func_detail");
    assert!(!is_solid(&omitted, &plain) && !is_solid(&omitted, &solid("func_d*")));
    assert!(is_solid(&omitted, &solid("Cellar")) && is_solid(&omitted, &solid("_tb_layer_omit_from_export")));

    let layer = entity("func_group", &format!("\"_tb_type\" \"_tb_layer\"\n\"_tb_id\" \"1\"\n{}", cube("rock")));
    let default_layer = world(&format!("\"_tb_layer_omit_from_export\" \"1\"\n{}", cube("rock")));
    assert_eq!(read(&(default_layer + &entity("func_wall", &cube("rock")) + &layer)).triangle_count(), 12);

    let wall = |class, flags: u32| entity(class, &format!("\"spawnflags\" \"{flags}\"\n{}", cube("rock")));
    assert!(
        !is_solid(&wall("func_wall", 1792), &plain) && is_solid(&wall("func_wall", 1792), &solid("deathmatch_only"))
    );
    assert!(!is_solid(&wall("trigger_push", 1792), &solid("deathmatch_only")));
    assert!(
        [wall("func_wall", 768), wall("func_wall", 2048), wall("func_detail", 1792)]
            .iter()
            .all(|own| is_solid(own, &plain))
    );
}
