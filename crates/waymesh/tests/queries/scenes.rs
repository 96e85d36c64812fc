//! The meshes that every query is tried on, and the places that it is asked about.

use fastrand::Rng;
use waymesh::{Baker, Importer, Location, NavMesh, Point, SampleRegion, Transform};

use crate::support::boards::{board, maze, point_of};
use crate::support::*;

pub(crate) struct Scene {
    pub mesh: NavMesh,
    pub random: Rng,
    /// Whether it is one flat storey.
    pub is_flat: bool,
}

impl Scene {
    /// As often a vertex or the middle of an edge as a point anywhere.
    pub(crate) fn location(&mut self) -> Location {
        if self.random.bool() {
            return self.mesh.nearest(point_of(&self.mesh, &mut self.random)).unwrap().unwrap();
        }
        self.loose_location()
    }

    /// One that is in line with nothing.
    pub(crate) fn loose_location(&mut self) -> Location {
        self.mesh.sampler(SampleRegion::default(), self.random.u64(..)).unwrap().next().unwrap()
    }

    pub(crate) fn offset(&mut self, reach: f64) -> Point {
        [(); 3].map(|()| between(&mut self.random, -reach..reach)).into()
    }

    /// What rounding to the lattice can do to a length.
    pub(crate) fn tolerance(&self) -> f64 {
        4.0 * self.mesh.resolution()
    }

    pub(crate) fn plan_distance(&self, from: Point, to: Point) -> f64 {
        (from - self.mesh.up() * dot(from - to, self.mesh.up())).distance(to)
    }

    /// Infinite if there is no path.
    pub(crate) fn walk(&self, from: Location, to: Location) -> f64 {
        let path = self.mesh.path(from, to).unwrap();
        if path.is_complete() { path.plan_length() } else { f64::INFINITY }
    }
}

/// Runs a check many times on each of many scenes. The output of a test that fails ends with the seed.
pub(crate) fn on_every_scene(times: usize, check: impl Fn(&mut Scene)) {
    // The others have a point on one of two walls in a line, or a ray that grazes an edge.
    for seed in seeds(30).chain([131, 1307, 1961, 2906]) {
        println!("seed {seed}");
        let mut random = Rng::with_seed(seed);
        let importer = Importer::new().with_merging(random.bool());
        let mesh = match seed % 6 {
            0 => placed_board(&mut random, importer, Transform::from_translation([0.0; 3]), 0.0),
            1 => placed_board(&mut random, importer, Transform::from_translation([4e6, 300.0, -7e6]), 1e-6),
            2 => placed_board(&mut random, importer, Transform::from_axis_degrees([1.0, 2.0, 3.0], 70.0), 0.1),
            3 => thin_walls(&mut random, importer),
            _ => baked_pile(&mut random),
        };
        let mut scene = Scene { mesh, random, is_flat: seed % 6 < 4 };
        (0..times).for_each(|_| check(&mut scene));
    }
}

fn placed_board(random: &mut Rng, importer: Importer, transform: Transform, nudge: f64) -> NavMesh {
    let (vertices, faces) = board(random, 10);
    let mut nudged = |steps: f64| steps + nudge * f64::from(random.i8(-1..=1));
    let vertices: Vec<_> = vertices.iter().map(|&[x, y, z]| transform.apply([nudged(x), y, nudged(z)])).collect();
    importer.with_up(transform.apply(Point::Y) - transform.apply([0.0; 3])).polygons(&vertices, &faces).unwrap()
}

pub(crate) fn thin_walls(random: &mut Rng, importer: Importer) -> NavMesh {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.mesh");
    std::fs::write(&file, maze(random, 9)).unwrap();
    importer.open(&file).unwrap()
}

fn baked_pile(random: &mut Rng) -> NavMesh {
    let baker = Baker::new(agent().with_radius(0.2).with_height(1.2)).with_cell(0.25);
    baker.with_tile_size(random.choice([0.0, 2.0, 5.0]).unwrap()).bake(&pile(random, 16.0, 14)).unwrap()
}

/// Flat rectangles, each given by its least and greatest x and z and its height.
pub(crate) fn rectangles(list: &[([f64; 2], [f64; 2], f64)]) -> NavMesh {
    let parts = list.iter().map(|&(x, z, y)| floor(x[0]..x[1], z[0]..z[1], y));
    Importer::new().level(&level(parts)).unwrap()
}

pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

pub(crate) fn cross(a: Point, b: Point) -> Point {
    Point::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

pub(crate) fn distance_to_segment(from: Point, to: Point, point: Point) -> f64 {
    let fraction = (dot(point - from, to - from) / dot(to - from, to - from)).clamp(0.0, 1.0);
    (from + (to - from) * fraction).distance(point)
}
