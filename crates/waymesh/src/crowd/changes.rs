//! What a change of the mesh means for the agents on it.

use super::State;
use super::ground::{Classes, Ground};
use super::member::{Member, Passage};
use super::roster::Roster;
use crate::api::NavMesh;
use crate::geom::{Bounds, Point};
use crate::mesh::Mesh;
use crate::query::{Passable, Spot};

/// With more changed tiles than this, a route is tested against the one box round them all.
const MOST_BOXES: usize = 32;

/// How one class's mesh has changed.
struct Change {
    /// Round the tiles that differ, in plan space.
    boxes: Vec<Bounds>,
    has_other_links: bool,
}

/// Puts every agent on the new meshes. Those whose routes the change is under, or who had no path, plan again.
pub(super) fn move_over(roster: &mut Roster, old: &Classes, new: &Classes) {
    let changes: Vec<_> = (0..new.count()).map(|class| Change::between(old.mesh(class), new.mesh(class))).collect();
    for slot in roster.slots() {
        let Some(mut entry) = roster.entry_at(slot).filter(|entry| !entry.member.is_body) else { continue };
        let (class, was_at) = (entry.member.class, entry.member.position);
        carry(entry.member, &old.mesh(class).mesh, new.mesh(class));
        let (member, change) = (&*entry.member, &changes[class]);
        let is_stale = match member.state {
            State::Moving if member.route.is_complete => member.position != was_at || change.affects(member),
            State::Moving | State::NoPath => change.has_other_links || !change.boxes.is_empty(),
            _ => false,
        };
        if is_stale {
            entry.ask_for_path();
        }
    }
}

fn carry(member: &mut Member, old: &Mesh, new: &NavMesh) {
    let kept = member
        .spot
        .filter(|_| old.origin() == new.mesh.origin())
        .and_then(|Spot { polygon, point }| Some(Spot { polygon: new.mesh.find(old.id_of(polygon))?, point }));
    put_down(member, new, kept);
}

/// An agent that has not kept its spot, or may no longer be there, is placed anew.
pub(super) fn put_down(member: &mut Member, mesh: &NavMesh, kept: Option<Spot>) {
    let Some(spot) = kept.filter(|spot| member.settings.filter.admits(&mesh.mesh, spot.polygon)) else {
        return member.place(mesh, member.position);
    };
    member.spot = Some(spot);
    if member.passage != Passage::Flying {
        member.position = Ground::new(&mesh.mesh, &member.settings.filter).position_of(spot);
    }
}

impl Change {
    fn between(old: &NavMesh, new: &NavMesh) -> Self {
        let mut boxes: Vec<_> = missing(&old.mesh, &new.mesh).chain(missing(&new.mesh, &old.mesh)).collect();
        if boxes.len() > MOST_BOXES {
            boxes = Bounds::of(boxes.iter().flat_map(|bounds| [bounds.low, bounds.high])).into_iter().collect();
        }
        Self { boxes, has_other_links: !old.has_links_of(new) }
    }

    /// The route may end short of a goal that was off the ground, so the way on to that counts too.
    fn affects(&self, member: &Member) -> bool {
        let (mut from, ahead) = (member.position, member.route.ahead());
        let points = ahead.iter().map(|corner| corner.point).chain([member.goal]);
        let mut legs = points.map(|to| [std::mem::replace(&mut from, to), to]);
        (self.has_other_links && member.route.has_link())
            || legs.any(|leg| self.boxes.iter().any(|bounds| crosses(leg, bounds)))
    }
}

/// The box of each tile of one mesh that the other does not have just so.
fn missing<'a>(one: &'a Mesh, other: &'a Mesh) -> impl Iterator<Item = Bounds> + 'a {
    let place = |corner: [i32; 3]| (Point::from(corner.map(f64::from)) + one.origin()) * one.layout.frame.step();
    let boxes =
        one.tiles_unlike(other).filter(|linked| !linked.tile.polygons.is_empty()).map(|linked| linked.bounds.grown(1));
    boxes.map(move |bounds| Bounds { low: place(bounds.low), high: place(bounds.high) })
}

/// Whether a leg passes over a box.
fn crosses([from, to]: [Point; 2], Bounds { low, high }: &Bounds) -> bool {
    let (middle, half, along) = ((*low + *high) * 0.5 - from, (*high - *low) * 0.5, to - from);
    from.x.max(to.x) >= low.x
        && from.x.min(to.x) <= high.x
        && from.y.max(to.y) >= low.y
        && from.y.min(to.y) <= high.y
        && along.cross(middle).z.abs() <= along.y.abs() * half.x + along.x.abs() * half.y
}
