//! What differs from game to game: its player, and which names are solid.

use waymesh::analysis::Analysis;
use waymesh::voxel::MarkedTriangles;
use waymesh::{Agent, Baker, Point, ReadOptions, TileJob, TiledLevel};

use super::maps::{brush, cube, cuboid, entity, read, world};
use super::rules::is_solid;

#[test]
fn a_map_tells_its_game_s_player() {
    let plain = world(&cube("rock"));
    for (text, radius, height) in [
        (plain.clone(), 16.0, 56.0),
        (format!("// Game: Quake 3\r\n{plain}"), 15.0, 56.0),
        (format!("// Game: Half-Life\n{plain}"), 16.0, 72.0),
        (format!("// Game: Quake\n{}", world(&cube("common/caulk"))), 16.0, 56.0),
        (world(&cube("common/caulk")), 15.0, 56.0),
        (world(&cube("e1u1/rock")), 16.0, 56.0),
        (world(&format!("\"wad\" \"\\valve\\HalfLife.wad;x.wad\"\n{}", cube("rock"))), 16.0, 72.0),
    ] {
        assert_eq!(
            read(&text).agent(),
            Agent::default().with_radius(radius).with_height(height).with_climb(18.0),
            "{text}"
        );
    }
}

#[test]
fn every_way_to_bake_follows_the_level_unless_it_is_told_otherwise() {
    let (level, untold) = (read(&world(&brush(&cuboid([0.0; 3], [512.0, 256.0, 16.0]), "rock"))), Baker::default());
    let told = Baker::new(level.agent()).with_up(Point::Z);
    let expected = told.bake(&level).unwrap().to_bytes();
    let tiled = TiledLevel::new(&level, &untold).unwrap();
    let mut pieced = tiled.unloaded_mesh();
    let baked = |key| TileJob::from_bytes(&tiled.job(key).to_bytes(), &untold).unwrap().bake().unwrap();
    pieced.load_tiles(tiled.tiles().map(baked)).unwrap();
    let marked = MarkedTriangles::new(&level, &untold).unwrap();
    let staged = marked.tiles().unwrap().into_iter().map(|tile| {
        let open = tile.rasterize().filter_low_obstacles().filter_ledges().filter_low_ceilings().open_spans();
        open.erode().regions().contours().polygons().unwrap().detail()
    });
    let meshes = [
        untold.bake(&level).unwrap(),
        Baker::new(level.agent()).bake(&level).unwrap(),
        untold.bake_agents(&level, &[level.agent()]).unwrap().remove(0),
        waymesh::NavMesh::merge(&[untold.bake_share(&level, 1, 1).unwrap()]).unwrap(),
        Analysis::new(&level, &untold).unwrap().mesh().clone(),
        pieced,
    ];
    meshes.iter().enumerate().for_each(|(way, mesh)| assert!(mesh.to_bytes() == expected, "way {way}"));
    let of_voxels = told.with_method(waymesh::Method::Voxel).bake(&level).unwrap();
    assert!(untold.assemble(staged).unwrap().to_bytes() == of_voxels.to_bytes());
    assert_eq!(untold.bake_uneroded(&level).unwrap().agent().unwrap().height(), 56.0);

    let other = Baker::new(level.agent().with_radius(1.0)).with_up(Point::Y).bake(&level).unwrap();
    assert_eq!((other.up(), other.agent().unwrap().radius()), (Point::Y, 1.0));
}

#[test]
fn a_name_is_as_solid_as_its_game_has_it() {
    let (rules, half_life) = (ReadOptions::new(), entity("multi_manager", ""));
    let mixed = |texture: &str| world(&cube("skip").replacen("skip", texture, 1));
    let flagged = |contents: u32| world(&cube("e1u1/clip").replace("1 1\n", &format!("1 1 {contents} 0 0\n")));
    let conveyor = |flags: u32| entity("func_conveyor", &format!("\"spawnflags\" \"{flags}\"\n{}", cube("belt")));
    let quake_3 = |texture: &str| world(&cube(texture)) + &entity("trigger_once", &cube("common/trigger"));
    let solid = [
        world(&cube("skip")),
        mixed("rock"),
        world(&cube("nodraw")),
        flagged(3 << 16),
        conveyor(2),
        conveyor(1) + &half_life,
    ];
    let shaders = ["common/caulk", "common/clip", "common/weapclip", "base/water_wall"];
    solid.into_iter().chain(shaders.map(quake_3)).for_each(|text| assert!(is_solid(&text, &rules), "{text}"));

    let passable =
        [mixed("hint"), mixed("*water"), mixed("skip") + &half_life, flagged(1 << 17), conveyor(2) + &half_life];
    let shaders = ["common/skip", "common/nodraw", "common/nodrop", "common/donotenter", "liquids/lava", "sfx/hellfog"];
    let classes = ["func_illusionary_visblocker", "func_ladder", "func_buyzone", "momentary_door", "func_tracktrain"];
    let all = passable.into_iter().chain(shaders.map(quake_3)).chain(classes.map(|class| entity(class, &cube("rock"))));
    all.for_each(|text| assert!(!is_solid(&text, &rules), "{text}"));
}
