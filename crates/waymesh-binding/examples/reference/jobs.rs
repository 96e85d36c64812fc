//! The jobs, which every binding's tests do in their own language. Numbers are written as little-endian doubles.

use std::error::Error;
use std::path::{Path, PathBuf};

use waymesh::crowd::{AgentSettings, Crowd, Destination, Formation};
use waymesh::{
    Baker, Edit, FieldOptions, Importer, Level, Link, NavMesh, Part, PathOptions, Point, SampleRegion, Streamer,
};
use waymesh_binding::tables;

use crate::value::Value;

type Outcome<T = Vec<u8>> = Result<T, Box<dyn Error>>;

/// Two squares of two triangles, with a crack between them.
const FLOORS: &str = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 4.0625 0 0\nv 4.0625 0 4\nv 8 0 4\nv 8 0 0\n\
                      f 1 2 3\nf 1 3 4\nf 5 6 7\nf 5 7 8\n";

pub(crate) struct Scene {
    floors: PathBuf,
    level: Level,
    mesh: NavMesh,
    trips: Vec<[Point; 2]>,
}

impl Scene {
    /// It holds what the files hold, just as the bindings will read them.
    pub(crate) fn write(folder: &Path) -> Outcome<Self> {
        yard()?.save_obj(folder.join("level.obj"))?;
        let level = Level::open(folder.join("level.obj"))?;
        let mesh = Baker::default().with_tile_size(8.0).bake(&level)?;
        mesh.save(folder.join("mesh.wm"))?;
        let floors = folder.join("floors.obj");
        std::fs::write(&floors, FLOORS)?;

        // The first trip is known. The others end near the ground, on 16ths, which single precision holds too.
        let rounded = |point: Point| Point::from(point.to_array().map(|number| (number * 16.0).round() / 16.0));
        let places: Vec<_> = mesh.sampler(SampleRegion::default(), 1)?.take(78).map(|at| rounded(at.point())).collect();
        let mut trips = vec![[Point::new(2.0, 0.0, 2.0), Point::new(22.0, 0.0, 22.0)]];
        trips.extend(places.as_chunks().0.iter().map(|&[from, to]| [Point { y: from.y + 0.25, ..from }, to]));
        let line = |[from, to]: &[Point; 2]| format!("{} {} {} {} {} {}\n", from.x, from.y, from.z, to.x, to.y, to.z);
        std::fs::write(folder.join("trips.txt"), String::from_iter(trips.iter().map(line)))?;
        Ok(Self { floors, level, mesh, trips })
    }

    pub(crate) fn run(&self, job: &str, values: &[Value]) -> Outcome {
        match job {
            "bake" => Ok(tables::baker(self.level.agent(), values)?.bake(&self.level)?.to_bytes()),
            "import" => Ok(tables::IMPORT.apply(Importer::new(), values)?.open(&self.floors)?.to_bytes()),
            "part" => self.part(values),
            "path" => self.path(values),
            "field" => self.field(values),
            "link" => self.link(values),
            "agent" => self.agent(values),
            "formation" => self.formation(values),
            "streamer" => self.streamer(values),
            "walk" => self.walk(),
            _ => Err(format!("`{job}` is no job").into()),
        }
    }

    /// The default bake of the level with one more triangle, which faces down.
    fn part(&self, values: &[Value]) -> Outcome {
        let mut level = self.level.clone();
        let part = Part::from_indices(&[[0.0, 3.0, 0.0], [6.0, 3.0, 0.0], [0.0, 3.0, 6.0]], &[0_u32, 1, 2]);
        level.add(tables::PART.apply(part, values)?)?;
        Ok(Baker::default().bake(&level)?.to_bytes())
    }

    /// For each trip, its path's cost and then the coordinates of its points.
    fn path(&self, values: &[Value]) -> Outcome {
        let options = tables::PATH.apply(PathOptions::default(), values)?;
        let mut numbers = Vec::new();
        for &[from, to] in &self.trips {
            let path = self.mesh.path_with(from, to, &options)?;
            numbers.push(path.cost());
            numbers.extend(path.points().iter().flat_map(|point| point.to_array()));
        }
        Ok(numbers.into_iter().flat_map(f64::to_le_bytes).collect())
    }

    /// The cost from each trip's start to that of the first, or infinity.
    fn field(&self, values: &[Value]) -> Outcome {
        let field = self.mesh.field_with([self.trips[0][0]], &tables::FIELD.apply(FieldOptions::default(), values)?)?;
        let mut bytes = Vec::new();
        for &[from, _] in &self.trips {
            bytes.extend(field.at(from)?.map_or(f64::INFINITY, |flow| flow.cost).to_le_bytes());
        }
        Ok(bytes)
    }

    /// The mesh with a link between two edges, whose name is the number 1.
    fn link(&self, values: &[Value]) -> Outcome {
        let link = Link::between_edges([[2.0, 0.0, 2.0], [4.0, 0.0, 2.0]], [[2.0, 0.0, 6.0], [4.0, 0.0, 6.0]]);
        let mut mesh = self.mesh.clone();
        mesh.edit(Edit::link(1, tables::LINK.apply(link, values)?))?;
        Ok(mesh.to_bytes())
    }

    /// A crowd with one agent, at the first trip's start.
    fn agent(&self, values: &[Value]) -> Outcome {
        let mut crowd = Crowd::new(&self.mesh);
        crowd.add(self.trips[0][0], tables::AGENT.apply(AgentSettings::default(), values)?)?;
        Ok(crowd.to_bytes())
    }

    /// A crowd with one group, which is a line and has no members.
    fn formation(&self, values: &[Value]) -> Outcome {
        let mut crowd = Crowd::new(&self.mesh);
        crowd.add_group(tables::FORMATION.apply(Formation::line(), values)?)?;
        Ok(crowd.to_bytes())
    }

    /// The mesh after a streamer with a radius of 9 was at the first trip's start, and then at its goal.
    fn streamer(&self, values: &[Value]) -> Outcome {
        let (streamer, mut mesh) = (tables::STREAMER.apply(Streamer::new(9.0), values)?, self.mesh.clone());
        for point in self.trips[0] {
            streamer.update(&mut mesh, [point], |key| Ok::<_, waymesh::Error>(self.mesh.tile_bytes(key)))?;
        }
        Ok(mesh.to_bytes())
    }

    /// On the default bake, each trip's agent is added and set to patrol it in a loop. The crowd after 1,000 steps of 1/32 s.
    fn walk(&self) -> Outcome {
        let mesh = Baker::default().bake(&self.level)?;
        let mut crowd = Crowd::new(&mesh);
        for &trip in &self.trips {
            let agent = crowd.add(trip[0], AgentSettings::default())?;
            crowd.set_destination(agent, Destination::patrol_loop(trip))?;
        }
        (0..1000).try_for_each(|_| crowd.step(&mesh, 1.0 / 32.0))?;
        Ok(crowd.to_bytes())
    }
}

/// A floor with walls, pillars, a step, a mound and a block whose top is an island.
fn yard() -> waymesh::Result<Level> {
    let mut level = Level::new();
    let boxes = [
        ([0.0, -1.0, 0.0], [24.0, 0.0, 24.0]),
        ([8.0, 0.0, 0.0], [8.5, 2.5, 10.0]),
        ([8.0, 0.0, 12.0], [8.5, 2.5, 20.0]),
        ([14.0, 0.0, 14.0], [19.0, 2.5, 19.0]),
        ([2.0, 0.0, 14.0], [6.0, 0.25, 18.0]),
    ];
    for (low, high) in boxes {
        level.add(Part::cuboid(low, high))?;
    }
    for [x, z] in [[11.0, 12.0], [12.0, 20.0], [21.0, 12.0], [4.0, 9.0], [11.0, 16.0], [15.0, 11.5], [5.0, 21.0]] {
        level.add(Part::cylinder([x, 0.0, z], [x, 3.0, z], 0.5))?;
    }
    let mound = Part::heightmap(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0], 3, [4.0, 4.0]);
    level.add(mound.with_transform(waymesh::Transform::from_translation([12.0, 0.0, 2.0])))?;
    Ok(level)
}
