use fastrand::Rng;
use waymesh::{Area, Edit, NavMesh, Point, Volume};

use super::scenes::{Prism, any_mesh, mark_at, rectangle, spots, square};
use crate::support::{assert_near, seeds};

#[test]
fn the_latest_id_wins_flags_add_up_and_no_path_changes() {
    for seed in seeds(30) {
        let random = &mut Rng::with_seed(seed);
        let (first, prisms) = (any_mesh(random), [(); 6].map(|()| Prism::random(random)));
        let mut mesh = first.clone();
        for (number, prism) in (0_u8..).zip(&prisms) {
            let area = Area::new(prism.volume()).with_id(10 + number).with_flags(1 << number);
            mesh.edit(Edit::area(u64::from(number), area)).unwrap();
        }
        mesh.validate().unwrap();
        assert_eq!(mesh.island_count(), first.island_count(), "{seed}");
        let points: Vec<_> = spots(&first, seed, 1000).iter().map(|spot| spot.point()).collect();
        for &point in &points {
            let depth = |prism: &Prism| {
                (-prism.distance(point) / 0.003).min((point.y - prism.heights[0]).min(prism.heights[1] - point.y) / 0.1)
            };
            let over = (0_u8..).zip(&prisms).filter(|(_, prism)| depth(prism) > 0.0);
            let expected =
                over.fold(mark_at(&first, point), |(_, flags), (number, _)| (10 + number, flags | 1 << number));
            let is_plain = prisms.iter().all(|prism| depth(prism).abs() > 1.0)
                && [[0.003, 0.003], [-0.003, 0.003], [0.003, -0.003], [-0.003, -0.003]]
                    .iter()
                    .all(|&[x, z]| mark_at(&first, point + Point::new(x, 0.0, z)) == mark_at(&first, point));
            assert!(!is_plain || mark_at(&mesh, point) == expected, "{seed}: {point}");
        }
        for ends in points[..60].chunks(2) {
            let [before, after] = [&first, &mesh].map(|mesh| mesh.path(ends[0], ends[1]).unwrap());
            assert_near(after.plan_length(), before.plan_length(), 0.005);
        }
    }
}

#[test]
fn switching_flags_keeps_handles_and_the_index_and_is_saved() {
    let mut mesh = square();
    let strip = |x| Area::new(Volume::column(rectangle(x, [-1.0, 21.0], 0.0)));
    let edits =
        [Edit::area("road", strip([5.0, 15.0]).with_id(3).with_flags(4)), Edit::area("door", strip([9.0, 10.0]))];
    mesh.edit_all(edits).unwrap();
    let mut mesh = mesh.with_index();
    let (open, spot) = (mesh.clone(), mesh.nearest([9.5, 0.0, 5.0]).unwrap().unwrap());
    mesh.edit(Edit::flags("door", 1)).unwrap();
    assert_eq!((mesh.polygon(spot.polygon()).unwrap().flags(), mesh.index_size()), (5, open.index_size()));
    let opened = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_eq!([&open, &mesh, &opened].map(|mesh| mark_at(mesh, spot.point())), [(3, 4), (3, 5), (3, 5)]);
    assert_eq!([2.0, 7.0].map(|x| mark_at(&mesh, [x, 0.0, 5.0])), [(0, 0), (3, 4)]);
    mesh.edit(Edit::flags("door", 0)).unwrap();
    assert_eq!((mark_at(&mesh, spot.point()), mesh.to_bytes()), ((3, 4), open.to_bytes()));
}
