//! A crowd as bytes, as `docs/file-format.md` describes them. They hold all that a later step depends on but the mesh.

mod soundness;
mod stored;

use std::collections::BTreeMap;

use stored::{Stored, record};

use super::changes::put_down;
use super::ground::Classes;
use super::member::Member;
use super::roster::Roster;
use super::step::Scratch;
use super::{Crowd, State};
use crate::api::NavMesh;
use crate::error::{Error, Result};
use crate::file::{Envelope, Reader, Writer};
use crate::geom::Point;
use crate::mesh::{Mesh, PolygonId};
use crate::query::Spot;

const CROWD: Envelope =
    Envelope { magic: *b"WAYCROWD", version: 1, name: "saved crowd", remedy: "copy it or save it again" };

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

record!(SavedMesh { radius, origin, stamp });
record!(SavedSpot { polygon, point });

impl Crowd {
    /// The whole crowd but for its mesh and [its threads](Self::set_parallel), for a saved game or another machine.
    ///
    /// Equal crowds give equal bytes on every platform. To go back within one program, a clone is cheaper.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { classes, roster, events, budget, debt, is_parallel: _, scratch: _ } = self;
        let Classes { meshes: wider, own } = classes;
        let mut out = Writer::default();
        own.up().write(&mut out);
        SavedMesh::of(own).write(&mut out);
        let wider = wider[1..].iter().map(|class| class.as_ref().map(|(mesh, _)| SavedMesh::of(mesh)));
        wider.collect::<Vec<_>>().write(&mut out);
        roster.write(&mut out);
        for member in roster.members.iter().flatten() {
            let mesh = &classes.mesh(member.class).mesh;
            member
                .spot
                .map(|Spot { polygon, point }| SavedSpot { polygon: mesh.id_of(polygon), point })
                .write(&mut out);
        }
        events.write(&mut out);
        (*budget, *debt).write(&mut out);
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
        let input = &mut Reader(CROWD.unseal(bytes)?);
        if Point::read(input)? != mesh.up() {
            return Err(Error::mismatch("the mesh has another up direction than the saved crowd's had"));
        }
        let mut meshes = vec![Some(SavedMesh::read(input)?)];
        meshes.extend(Vec::read(input)?);
        let mut roster = Roster::read(input)?;
        let spots = roster.members.iter().flatten().map(|_| Option::read(input)).collect::<Result<Vec<_>>>()?;
        let (events, (budget, debt)) = (Vec::read(input)?, Stored::read(input)?);
        if budget == 0 || !input.0.is_empty() {
            return Err(CROWD.damaged("its budget is 0, or more follows its end"));
        }
        soundness::check_roster(&roster, mesh)?;
        let classes = classes_for(&roster, &meshes, mesh)?;
        settle(&mut roster, &classes, &meshes, &spots)?;
        share_filters(&mut roster);
        Ok(Self { classes, roster, events, budget, debt, is_parallel: true, scratch: Scratch::default() })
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

fn classes_for(roster: &Roster, saved: &[Option<SavedMesh>], own: &NavMesh) -> Result<Classes> {
    let mut user_counts = vec![0; saved.len()];
    for member in roster.members.iter().flatten() {
        *user_counts.get_mut(member.class).ok_or_else(|| CROWD.damaged("an agent has no mesh"))? += 1;
    }
    let wider = saved.iter().zip(user_counts).skip(1).map(|class| match class {
        (None, 0) => Ok(None),
        (Some(saved), users @ 1..) => Ok(Some((own.for_radius(saved.radius.max(own.radius()))?, users))),
        _ => Err(CROWD.damaged("its sizes are not those of its agents")),
    });
    Ok(Classes { meshes: [Ok(None)].into_iter().chain(wider).collect::<Result<_>>()?, own: own.clone() })
}

/// Gives each member its spot. Where a mesh has changed, nothing says which of the routes on it still hold.
fn settle(
    roster: &mut Roster,
    classes: &Classes,
    saved: &[Option<SavedMesh>],
    spots: &[Option<SavedSpot>],
) -> Result<()> {
    let stamps: Vec<_> =
        (0..classes.count()).map(|class| saved[class].as_ref().map(|_| classes.mesh(class).stamp())).collect();
    let mut spots = spots.iter().copied();
    for slot in roster.slots() {
        let Some(mut entry) = roster.entry_at(slot) else { continue };
        let (member, spot) = (&mut *entry.member, spots.next().flatten());
        let Some(saved) = saved[member.class].as_ref().filter(|_| !member.is_body) else { continue };
        let mesh = &classes.mesh(member.class).mesh;
        let kept = spot.and_then(|spot| saved.find(spot, mesh));
        if Some(saved.stamp) != stamps[member.class] || saved.origin != mesh.origin() {
            put_down(member, classes.mesh(member.class), kept);
            if matches!(member.state, State::Moving | State::NoPath) {
                entry.ask_for_path();
            }
        } else if spot.is_none() || kept.is_some_and(|spot| soundness::stands_at(member, mesh, spot)) {
            member.spot = kept;
        } else {
            return Err(CROWD.damaged(format_args!("agent {} is not on its ground", entry.id)));
        }
    }
    Ok(())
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
