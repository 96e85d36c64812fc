//! The bytes of each part of a crowd. A record names its fields once for both ways, and does not compile without all.
//!
//! A change here is a change of the format, and of `docs/file-format.md`.

use std::collections::VecDeque;
use std::sync::Arc;

use super::CROWD;
use crate::crowd::destination::Errand;
use crate::crowd::escape::Escape;
use crate::crowd::manner::{Manner, Rank};
use crate::crowd::member::{Member, Passage};
use crate::crowd::roster::Roster;
use crate::crowd::route::{Corner, Route};
use crate::crowd::vector::Vector;
use crate::crowd::{AgentId, AgentSettings, Avoidance, Crossing, Event, EventKind, State};
use crate::error::{Error, Result};
use crate::file::{Reader, Writer};
use crate::geom::Point;
use crate::mesh::{PolygonId, TileKey};
use crate::query::{Filter, FilterParts};

pub(super) trait Stored: Sized {
    fn write(&self, out: &mut Writer);
    fn read(input: &mut Reader<'_>) -> Result<Self>;
}

/// A struct, as its fields in this order. Those after `without` are read as their defaults.
macro_rules! record {
    ($name:ident { $($field:ident),+ $(,)? } $(without { $($skipped:ident),+ })?) => {
        impl Stored for $name {
            fn write(&self, out: &mut Writer) {
                let Self { $($field,)+ $($($skipped: _,)+)? } = self;
                $($field.write(out);)+
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                Ok(Self { $($field: Stored::read(input)?,)+ $($($skipped: Default::default(),)+)? })
            }
        }
    };
}
pub(super) use record;

/// An enum, as a byte and then what its variant holds.
macro_rules! choice {
    ($name:ident { $($tag:literal: $variant:ident $(($value:ident))? $({ $($field:ident),+ })?),+ $(,)? }) => {
        impl Stored for $name {
            fn write(&self, out: &mut Writer) {
                match self {
                    $(Self::$variant $(($value))? $({ $($field),+ })? => {
                        out.u8($tag);
                        $($value.write(out);)?
                        $($($field.write(out);)+)?
                    })+
                }
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                match u8::read(input)? {
                    $($tag => {
                        $(let $value = Stored::read(input)?;)?
                        Ok(Self::$variant $(($value))? $({ $($field: Stored::read(input)?),+ })?)
                    })+
                    tag => Err(unknown(tag)),
                }
            }
        }
    };
}

macro_rules! integers {
    ($($integer:ident)+) => {$(
        impl Stored for $integer {
            fn write(&self, out: &mut Writer) {
                out.bytes(&self.to_le_bytes());
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                input.array().map(Self::from_le_bytes).map_err(|_| CROWD.damaged("it ends too soon"))
            }
        }
    )+};
}

integers!(u8 u16 u32 u64 i16 i64);

record!(Roster { members, generations, free_slots, queue, events });
// A spot is saved apart, since it needs its mesh. News does not outlast a step.
record!(Member {
    settings, is_body, is_paused, class, position, velocity, facing, moved, state, errand, goal, reach, route,
    is_queued, passage, sight_delay, is_doubtful, manner,
} without { spot, news });
record!(AgentSettings {
    radius,
    height,
    speed,
    acceleration,
    turn_rate,
    stopping_distance,
    priority,
    avoidance,
    repulsion_radii,
    repulsion_blend,
    fits,
    partial,
    waits_at_links,
    is_external,
    filter,
});
record!(FilterParts { costs, link_factors, avoided_flags, required_flags });
record!(Manner { intent, rank, impatience, conflict, record, stalled_seconds, waited_seconds, range, escape });
record!(Escape { spot, pressed_seconds, velocity, share_left });
record!(Rank { priority, lead, nearness });
record!(Route { corners, next, is_complete });
record!(Corner { point, left, link });
record!(Event { agent, kind });
record!(Crossing { id, kind, from, to });
record!(AgentId { slot, generation });
record!(PolygonId { tile, fingerprint, index });
record!(TileKey { north, east });
record!(Point { x, y, z });
record!(Vector { x, y });

choice!(State { 0: Idle, 1: Pending, 2: Moving, 3: Arrived, 4: NoPath });
choice!(Passage { 0: Walking, 1: Waiting, 2: Flying });
choice!(Avoidance { 0: Orca, 1: Repulsion, 2: None });
choice!(Errand { 0: Point(point), 1: Patrol { points, turns_back, reached }, 2: Follow(target) });
choice!(EventKind { 0: Became(state), 1: Patrolled(point), 2: ReachedLink(link), 3: LeftLink(link) });

/// A type that is stored as another.
macro_rules! converted {
    ($name:ty as $stored:ty, $to:expr, $from:expr) => {
        impl Stored for $name {
            fn write(&self, out: &mut Writer) {
                <$stored>::write(&$to(self), out);
            }

            fn read(input: &mut Reader<'_>) -> Result<Self> {
                <$stored>::read(input).map($from)
            }
        }
    };
}

converted!(Filter as FilterParts, Filter::to_parts, Filter::from_parts);
converted!(Arc<[Point]> as Vec<Point>, <[Point]>::to_vec, Arc::from);
converted!(VecDeque<u32> as Vec<u32>, |queue: &Self| queue.iter().copied().collect(), VecDeque::from);
// Only a budget can be too large for a smaller machine, where it is still more than any step spends.
converted!(usize as u64, |count: &Self| *count as u64, |count| count.try_into().unwrap_or(usize::MAX));

impl Stored for f64 {
    fn write(&self, out: &mut Writer) {
        out.f64(*self);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        let number = Self::from_bits(u64::read(input)?);
        if number.is_nan() { Err(CROWD.damaged("it holds a NaN")) } else { Ok(number) }
    }
}

impl Stored for bool {
    fn write(&self, out: &mut Writer) {
        out.u8((*self).into());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        match u8::read(input)? {
            tag @ 2.. => Err(unknown(tag)),
            tag => Ok(tag == 1),
        }
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Writer) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, out: &mut Writer) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        Ok((A::read(input)?, B::read(input)?))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Writer) {
        out.u32(self.len() as u32);
        self.iter().for_each(|item| item.write(out));
    }

    /// The list grows as items are read, so a false count takes no memory.
    fn read(input: &mut Reader<'_>) -> Result<Self> {
        (0..u32::read(input)?).map(|_| T::read(input)).collect()
    }
}

fn unknown(tag: u8) -> Error {
    CROWD.damaged(format_args!("it holds a choice {tag} where there is none"))
}
