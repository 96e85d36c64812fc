//! Meshes with all that a game has, and random changes to them.

use fastrand::Rng;
use waymesh::{Area, Edit, Filter, Importer, Link, NavMesh, Point, TileKey, Volume};

use super::maps::{at, board, import, inner_point};
use crate::support::{baker, between, floor, level, pile};

pub(crate) const ROAD: u8 = 1;
pub(crate) const MUD: u8 = 2;
pub(crate) const LOCKED: u16 = 1;
pub(crate) const COSTS: [f64; 3] = [1.0, 0.5, 3.0];

pub(crate) fn priced() -> Filter {
    Filter::new().with_cost(ROAD, COSTS[1]).with_cost(MUD, COSTS[2])
}

/// With equal costs, one of each sort that the index treats in its own way.
pub(crate) fn even_filters() -> [Filter; 4] {
    [
        Filter::new(),
        Filter::new().avoiding_links(1),
        Filter::new().avoiding_flags(LOCKED).avoiding_area(MUD),
        Filter::new().with_link_factor(1, 0.3),
    ]
}

/// Makes random changes to a mesh.
pub(crate) struct Game {
    pub random: Rng,
    /// Shapes lie on whole numbers, which makes ties.
    pub is_on_grid: bool,
    pub unloaded: Vec<Vec<u8>>,
}

impl Game {
    pub(crate) fn change(&mut self, mesh: &mut NavMesh) {
        let (name, ends) = (self.random.u64(..6), [(); 2].map(|()| self.point(mesh)));
        let [obstacle, area, link] = ["obstacle", "area", "link"].map(|kind| format!("{kind} {name}"));
        let (volume, flags) = (self.volume(ends[0]), self.random.u16(..2) * LOCKED);
        let edit = match self.random.u8(..14) {
            0..=2 => Edit::obstacle(obstacle, volume),
            3 => Edit::shift(obstacle, at(self.random.i8(-1..=1).into(), 1.0)),
            4 => Edit::area(area, Area::new(volume).with_id(self.random.u8(..3)).with_flags(flags)),
            5 => Edit::flags(self.random.choice([area, link]).unwrap(), flags),
            6..=8 => Edit::link(link, self.link(mesh, ends).with_flags(flags)),
            9 => Edit::enable(link, self.random.bool()),
            10 | 11 => Edit::remove(self.random.choice([obstacle, area, link]).unwrap()),
            _ => return self.stream(mesh),
        };
        // The name may be out of use, and then nothing changes.
        mesh.edit(edit).ok();
    }

    pub(crate) fn point(&mut self, mesh: &NavMesh) -> Point {
        let point = inner_point(mesh, &mut self.random);
        if self.is_on_grid {
            mesh.nearest(at(point.x.round(), point.z.round())).unwrap().unwrap().point()
        } else {
            point
        }
    }

    fn volume(&mut self, middle: Point) -> Volume {
        let half = Point::new(self.random.u8(1..3).into(), 1.0, 1.0);
        Volume::cuboid(middle - half, middle + half).turned(if self.is_on_grid {
            0.0
        } else {
            between(&mut self.random, 0.0..90.0)
        })
    }

    /// A short one, a long one or a teleport.
    pub(crate) fn link(&mut self, mesh: &NavMesh, [from, far]: [Point; 2]) -> Link {
        let near = mesh.nearest(from + (far - from) * 0.2).unwrap().unwrap().point();
        let link = Link::new(from, if self.random.bool() { near } else { far }).with_one_way(self.random.bool());
        let link =
            if self.random.u8(..3) == 0 { link.with_cost(between(&mut self.random, -1.0..4.0).max(0.0)) } else { link };
        link.with_kind(self.random.u8(..2))
    }

    fn stream(&mut self, mesh: &mut NavMesh) {
        let keys: Vec<TileKey> = mesh.loaded_tiles().collect();
        if keys.len() > 8 && self.random.bool() {
            let key = self.random.choice(keys).unwrap();
            self.unloaded.extend(mesh.tile_bytes(key));
            mesh.unload_tiles([key]).unwrap();
        } else if let Some(bytes) = self.unloaded.pop() {
            mesh.load_tile(&bytes).unwrap();
        }
    }
}

/// Storeys and steps in tiles, a board of ties in one tile, or that in tiles.
pub(crate) fn ground(random: &mut Rng, seed: u64) -> NavMesh {
    if seed.is_multiple_of(3) {
        return baker().with_tile_size(4.0).bake(&pile(random, 20.0, 14)).unwrap();
    }
    let whole = import(board(random), random.bool());
    let surface = whole.triangles();
    if seed % 3 == 1 {
        whole
    } else {
        Importer::new().with_tile_size(4.0).polygons(&surface.vertices, &surface.indices).unwrap()
    }
}

pub(crate) const VILLAGE_SIDE: f64 = 60.0;

pub(crate) fn scattered(random: &mut Rng, [width, depth]: [f64; 2]) -> Volume {
    let (middle, half) = (
        at(between(random, 0.0..VILLAGE_SIDE), between(random, 0.0..VILLAGE_SIDE)),
        Point::new(width / 2.0, 1.0, depth / 2.0),
    );
    Volume::cuboid(middle - half, middle + half).turned(between(random, 0.0..180.0))
}

/// A flat square in tiles, with so many houses that paths with costs are found from post to post.
pub(crate) fn village(random: &mut Rng) -> NavMesh {
    let mut mesh =
        Importer::new().with_tile_size(5.0).level(&level([floor(0.0..VILLAGE_SIDE, 0.0..VILLAGE_SIDE, 0.0)])).unwrap();
    mesh.edit_all((0_u64..50).map(|name| Edit::obstacle(name, scattered(random, [4.0, 2.0])))).unwrap();
    assert!(mesh.polygon_count() > 256);
    mesh
}

pub(crate) fn paint(mesh: &mut NavMesh, random: &mut Rng) {
    let kinds = [(MUD, [8.0, 8.0]); 12].into_iter().chain([(ROAD, [1.0, 80.0]); 4]);
    mesh.edit_all(
        (100_u64..)
            .zip(kinds)
            .map(|(name, (id, size))| Edit::area(name, Area::new(scattered(random, size)).with_id(id))),
    )
    .unwrap();
}
