//! A crowd as bytes, as `docs/file-format.md` describes them. They hold all that a later step depends on but the mesh.

mod encoding;
mod memory;
mod movers;
mod soundness;
mod stored;
mod version_1;

use std::collections::BTreeMap;

use encoding::{Stored, record};

use super::changes::keep;
use super::member::{Member, Passage};
use super::plan::Planner;
use super::requests::Purpose;
use super::roster::Roster;
use super::sizes::{Class, Classes, Stage};
use super::step::Scratch;
use super::{Crowd, Event, State};
use crate::api::{NavMesh, Widening};
use crate::error::{Error, Result};
use crate::file::{Envelope, Reader, Writer};
use crate::geom::Point;
use crate::mesh::{Mesh, PolygonId, TileKey};
use crate::query::Spot;

const CROWD: Envelope =
    Envelope { magic: *b"WAYCROWD", version: 3, name: "saved crowd", remedy: "copy it or save it again" };

/// What tells whether the mesh of a class is still the one that the crowd was saved on.
struct SavedMesh {
    radius: f64,
    origin: Point,
    stamp: u64,
}

/// A polygon's slot is an accident of its mesh's history, so a spot is saved with a handle.
#[derive(Clone, Copy)]
struct SavedSpot {
    polygon: PolygonId,
    point: Point,
}

/// All but the memory, as it is read.
struct Content {
    /// By class.
    meshes: Vec<Option<SavedMesh>>,
    /// For each class whose mesh is not whole, its radius and the steps that are left.
    growing: Vec<Option<(f64, usize)>>,
    /// For each class, the tiles that have yet to catch up, each with what it holds until then.
    stale: Vec<Vec<(TileKey, Option<Vec<u8>>)>>,
    roster: Roster,
    /// For each member.
    spots: Vec<Option<SavedSpot>>,
    events: Vec<Event>,
    budget: usize,
    debt: usize,
    has_stepped: bool,
}

record!(SavedMesh { radius, origin, stamp });
record!(SavedSpot { polygon, point });

impl Crowd {
    /// The whole crowd but for its mesh and [its threads](Self::set_parallel), for a saved game or another machine.
    ///
    /// Equal crowds give equal bytes on every platform. The few searches that are under way are run to their ends for
    /// this. To go back within one program, a clone is cheaper.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { classes, roster, groups, events, budget, debt, planner, has_stepped, is_parallel: _, scratch: _ } =
            self;
        let mut out = Writer::default();
        classes.own.up().write(&mut out);
        SavedMesh::of(&classes.own).write(&mut out);
        let wider =
            (1..classes.count()).map(|class| classes.wider[class].as_ref().map(|_| SavedMesh::of(classes.mesh(class))));
        Vec::from_iter(wider).write(&mut out);
        for class in &classes.wider {
            let growing = |class: &Class| {
                if let Stage::Growing(_, left) = class.stage { Some((class.radius, left)) } else { None }
            };
            class.as_ref().and_then(growing).write(&mut out);
        }
        for (number, class) in classes.wider.iter().enumerate() {
            let stale = class.iter().flat_map(|class| &class.stale);
            Vec::from_iter(stale.map(|&key| (key, classes.mesh(number).tile_bytes(key)))).write(&mut out);
        }
        roster.write(&mut out);
        for member in roster.members.iter().flatten() {
            let mesh = &classes.mesh(member.class).mesh;
            member
                .spot
                .map(|Spot { polygon, point }| SavedSpot { polygon: mesh.id_of(polygon), point })
                .write(&mut out);
        }
        events.write(&mut out);
        ((*budget, *debt), *has_stepped).write(&mut out);
        movers::write(roster, groups, &mut out);
        memory::REVISION.write(&mut out);
        memory::write(roster, planner, &mut out);
        CROWD.seal(&out.0)
    }

    /// The crowd that [`Self::to_bytes`] saved, with the same handles.
    ///
    /// On [the mesh that it had](Self::mesh), it goes on bit for bit as the original does. On any other, agents step onto
    /// the nearest ground, and all who are moving or have no path plan again. The mesh for each size that must
    /// [fit](super::AgentSettings::with_fit) is made anew.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged or need a newer Waymesh, or the mesh has another up direction.
    pub fn from_bytes(bytes: &[u8], mesh: &NavMesh) -> Result<Self> {
        if !bytes.starts_with(&CROWD.magic) {
            return Err(Error::format("this is not a saved crowd; `Crowd::to_bytes` makes one"));
        }
        let (version, content) = CROWD.unseal_any(bytes)?;
        let input = &mut Reader(content);
        if Point::read(input)? != mesh.up() {
            return Err(Error::mismatch("the mesh has another up direction than the saved crowd's had"));
        }
        let mut meshes = vec![Some(SavedMesh::read(input)?)];
        meshes.extend(Vec::read(input)?);
        let mut content = if version == 1 { version_1::read(input, meshes) } else { Content::read(input, meshes) }?;
        let roster = &mut content.roster;
        roster.queues.make_room(roster.members.len());
        let groups = if version < 3 { BTreeMap::new() } else { movers::read(input, roster)? };
        let revision = if version == 1 { None } else { Some(u32::read(input)?) };
        let planner = (revision == Some(memory::REVISION)).then(|| memory::read(input, roster, mesh)).transpose()?;
        if content.budget == 0 || (!input.0.is_empty() && (version == 1 || planner.is_some())) {
            return Err(CROWD.damaged("its budget is 0, or more follows its end"));
        }
        soundness::check_roster(roster, mesh)?;
        soundness::check_groups(&groups, roster, mesh)?;
        let classes = content.classes(mesh)?;
        content.settle(&classes, planner.is_some())?;
        let Content { mut roster, events, budget, debt, has_stepped, .. } = content;
        share_filters(&mut roster);
        let (planner, scratch) = (planner.unwrap_or_else(Planner::default), Scratch::default());
        Ok(Self { classes, roster, groups, events, budget, debt, planner, has_stepped, is_parallel: true, scratch })
    }
}

impl SavedMesh {
    fn of(mesh: &NavMesh) -> Self {
        Self { radius: mesh.radius(), origin: mesh.mesh.origin(), stamp: mesh.stamp() }
    }

    /// The same spot on a mesh, if that still has its polygon.
    fn find(&self, SavedSpot { polygon, point }: SavedSpot, mesh: &Mesh) -> Option<Spot> {
        let spot = Spot { polygon: mesh.find(polygon)?, point };
        (self.origin == mesh.origin() && soundness::is_on_its_polygon(mesh, spot)).then_some(spot)
    }
}

impl Content {
    fn read(input: &mut Reader<'_>, meshes: Vec<Option<SavedMesh>>) -> Result<Self> {
        let growing = meshes.iter().map(|_| Option::read(input)).collect::<Result<_>>()?;
        let stale = meshes.iter().map(|_| Vec::read(input)).collect::<Result<_>>()?;
        let roster = Roster::read(input)?;
        let spots = roster.present().map(|_| Option::read(input)).collect::<Result<_>>()?;
        let (events, ((budget, debt), has_stepped)) = (Vec::read(input)?, Stored::read(input)?);
        Ok(Self { meshes, growing, stale, roster, spots, events, budget, debt, has_stepped })
    }

    fn classes(&self, own: &NavMesh) -> Result<Classes> {
        let mut user_counts = vec![0; self.meshes.len()];
        for (_, member) in self.roster.present() {
            *user_counts.get_mut(member.class).ok_or_else(|| CROWD.damaged("an agent has no mesh"))? += 1;
        }
        let wider =
            self.meshes.iter().zip(&self.growing).zip(user_counts).zip(&self.stale).skip(1).map(|class| match class {
                (((None, _), 0), _) => Ok(None),
                (((Some(saved), &growing), user_count @ 1..), stale) => {
                    let radius = growing.map_or(saved.radius, |(radius, _)| radius);
                    let stage = match growing {
                        Some((_, left)) => Stage::Growing(Widening::begin(own, radius.max(own.radius()))?, left),
                        None => {
                            let mut mesh = own.for_radius(radius.max(own.radius()))?;
                            // Those of another bake are refused, and the mesh is then ahead of what was saved.
                            _ = mesh.load_tiles(stale.iter().filter_map(|(_, bytes)| bytes.as_ref()));
                            Stage::Whole(mesh)
                        }
                    };
                    let stale = stale.iter().filter(|_| growing.is_none()).map(|&(key, _)| key).collect();
                    Ok(Some(Class { radius, user_count, stage, stale }))
                }
                _ => Err(CROWD.damaged("its sizes are not those of its agents")),
            });
        Ok(Classes { wider: [Ok(None)].into_iter().chain(wider).collect::<Result<_>>()?, own: own.clone() })
    }

    /// Gives each member its spot. Where a mesh has changed, nothing says which of the routes on it still hold.
    fn settle(&mut self, classes: &Classes, has_memory: bool) -> Result<()> {
        let stamps = Vec::from_iter(
            (0..classes.count()).map(|class| self.meshes[class].as_ref().map(|_| classes.mesh(class).stamp())),
        );
        let mut spots = self.spots.iter().copied();
        for slot in self.roster.slots() {
            let Some(mut entry) = self.roster.entry_at(slot) else { continue };
            let (member, spot) = (&mut *entry.member, spots.next().flatten());
            let Some(saved) = self.meshes[member.class].as_ref().filter(|_| !member.is_body) else { continue };
            let mesh = classes.mesh(member.class);
            let kept = spot.and_then(|spot| saved.find(spot, &mesh.mesh));
            let has_changed = Some(saved.stamp) != stamps[member.class] || saved.origin != mesh.mesh.origin();
            if has_changed {
                if !keep(member, mesh, kept) {
                    member.place(mesh, member.position);
                }
            } else if spot.is_none() || kept.is_some_and(|spot| soundness::stands_at(member, &mesh.mesh, spot)) {
                member.spot = kept;
            } else {
                return Err(CROWD.damaged(format_args!("agent {} is not on its ground", entry.id)));
            }
            // One that is on a link may have been given its destination there.
            let may_have_asked = member.state == State::Pending || member.passage != Passage::Walking;
            if has_changed || !has_memory {
                entry.plan_again();
            }
            if !has_memory && may_have_asked {
                entry.ask(Purpose::Route);
            }
        }
        Ok(())
    }
}

/// A filter's tables take kilobytes, and most agents have one of a few filters.
fn share_filters(roster: &mut Roster) {
    let mut known = BTreeMap::new();
    for Member { settings, .. } in roster.members.iter_mut().flatten() {
        let mut key = Writer::default();
        settings.filter.write(&mut key);
        settings.filter = known.entry(key.0).or_insert_with(|| settings.filter.clone()).clone();
    }
}
