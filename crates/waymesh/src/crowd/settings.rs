//! How one agent of a crowd behaves.

use crate::agent::Agent;
use crate::error::{Error, Result};
use crate::query::Filter;

/// Up to here, no product of a few settings overflows.
const LARGEST: f64 = 1e30;

/// How an agent keeps away from others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Avoidance {
    /// It foresees meetings and steers round them, never overlaps, and makes way (optimal reciprocal collision avoidance).
    #[default]
    Orca,
    /// It is [pushed away](AgentSettings::with_repulsion) from those near it. That is cheap, and lets agents overlap.
    Repulsion,
    /// It walks through others, who still avoid it.
    None,
}

/// The settings of one agent. Lengths are in level units and times in seconds.
///
/// The radius, the height, the speed and the acceleration that are not given follow the agent that the mesh was baked
/// for, once a crowd has the settings. Until then, and on a mesh that was not baked, they suit a person, in metres.
///
/// A value that is out of range is reported by the call that takes the settings.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSettings {
    pub(super) radius: f64,
    pub(super) height: f64,
    pub(super) speed: f64,
    pub(super) acceleration: f64,
    pub(super) turn_rate: f64,
    pub(super) stopping_distance: f64,
    pub(super) priority: u8,
    pub(super) avoidance: Avoidance,
    pub(super) repulsion_radii: f64,
    pub(super) repulsion_blend: f64,
    pub(super) fits: bool,
    pub(super) partial: bool,
    pub(super) waits_at_links: bool,
    pub(super) is_external: bool,
    pub(super) filter: Filter,
    pub(super) open: Open,
}

/// The settings that have not been given, and follow the mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Open {
    pub radius: bool,
    pub height: bool,
    pub speed: bool,
    pub acceleration: bool,
    pub fits: bool,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            speed: 2.0,
            acceleration: 8.0,
            turn_rate: 720.0,
            stopping_distance: 0.0,
            priority: 0,
            avoidance: Avoidance::Orca,
            repulsion_radii: 2.5,
            repulsion_blend: 0.25,
            fits: false,
            partial: false,
            waits_at_links: false,
            is_external: false,
            filter: Filter::new(),
            open: Open { radius: true, height: true, speed: true, acceleration: true, fits: true },
        }
    }
}

impl AgentSettings {
    /// What keeps agents apart. It keeps one from walls only if it must [fit](Self::with_fit). Default: that of the
    /// mesh's agent, or 0.4.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, open: Open { radius: false, ..self.open }, ..self }
    }

    /// Agents whose heights do not overlap are on different storeys, and ignore each other. Default: that of the
    /// mesh's agent, or 1.8.
    #[must_use]
    pub fn with_height(self, height: f64) -> Self {
        Self { height, open: Open { height: false, ..self.open }, ..self }
    }

    /// The top speed, seen from above. Default: 2 for each 1.8 of the height of the mesh's agent.
    #[must_use]
    pub fn with_speed(self, speed: f64) -> Self {
        Self { speed, open: Open { speed: false, ..self.open }, ..self }
    }

    /// How fast its velocity can change. Only a wall or another agent stops it faster. Default: 8, scaled as
    /// the speed is.
    #[must_use]
    pub fn with_acceleration(self, acceleration: f64) -> Self {
        Self { acceleration, open: Open { acceleration: false, ..self.open }, ..self }
    }

    /// How fast its [facing](super::AgentView::facing) turns toward where it goes, in degrees a second. Default: 720.
    #[must_use]
    pub fn with_turn_rate(self, degrees: f64) -> Self {
        Self { turn_rate: degrees, ..self }
    }

    /// It has arrived when this much of its path is left, and no link. Default: 0.
    #[must_use]
    pub fn with_stopping_distance(self, distance: f64) -> Self {
        Self { stopping_distance: distance, ..self }
    }

    /// An agent makes way for one with a higher priority, and goes before one with a lower. If it has
    /// arrived, it still lets one by who has no other way. Default: 0.
    #[must_use]
    pub fn with_priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    /// Default: [`Avoidance::Orca`].
    #[must_use]
    pub fn with_avoidance(self, avoidance: Avoidance) -> Self {
        Self { avoidance, ..self }
    }

    /// For [`Avoidance::Repulsion`]: within how many of its radii another agent's centre pushes it, and what share of
    /// its velocity the push is, from 0 to 1. Default: 2.5 and 0.25.
    #[must_use]
    pub fn with_repulsion(self, range_radii: f64, blend: f64) -> Self {
        Self { repulsion_radii: range_radii, repulsion_blend: blend, ..self }
    }

    /// Whether it walks on the [mesh for its own radius](crate::NavMesh::for_radius), and so takes no door that it does
    /// not fit. The crowd keeps one such mesh for each radius in use, so use a few sizes. Otherwise its centre may be
    /// anywhere on the crowd's mesh. Default: it does on a mesh that was baked, where radii within 5% share a mesh.
    #[must_use]
    pub fn with_fit(self, fits: bool) -> Self {
        Self { fits, open: Open { fits: false, ..self.open }, ..self }
    }

    /// Whether it walks as near as it can to a destination that it cannot reach, before it has
    /// [no path](super::State::NoPath). Default: no, it stays where it is.
    #[must_use]
    pub fn with_partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Whether it waits at a link until the game has [taken it across](super::Crowd::finish_link). Default: no, it
    /// crosses by itself at its top speed.
    #[must_use]
    pub fn with_waiting_at_links(self, waits: bool) -> Self {
        Self { waits_at_links: waits, ..self }
    }

    /// Whether the game owns its position. A step then only works out its [velocity](super::AgentView::velocity), and
    /// the game says [where it got to](super::Crowd::set_position). Default: no.
    #[must_use]
    pub fn with_external_position(self, is_external: bool) -> Self {
        Self { is_external, ..self }
    }

    /// Where it may walk, and at what cost. Default: everywhere.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// See [`Self::with_radius`].
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// See [`Self::with_height`].
    pub fn height(&self) -> f64 {
        self.height
    }

    /// See [`Self::with_speed`].
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// See [`Self::with_acceleration`].
    pub fn acceleration(&self) -> f64 {
        self.acceleration
    }

    /// See [`Self::with_turn_rate`].
    pub fn turn_rate(&self) -> f64 {
        self.turn_rate
    }

    /// See [`Self::with_stopping_distance`].
    pub fn stopping_distance(&self) -> f64 {
        self.stopping_distance
    }

    /// See [`Self::with_external_position`].
    pub fn has_external_position(&self) -> bool {
        self.is_external
    }

    /// With what is open taken from the agent that a mesh was baked for.
    pub(super) fn completed(self, baked: Option<Agent>) -> Self {
        let (usual, model) = (Self::default(), baked.unwrap_or_default());
        let scale = model.height() / usual.height;
        let radius = if model.radius() > 0.0 { model.radius() } else { usual.radius * scale };
        let either = |is_open, default: f64, given| if is_open { default.clamp(1.0 / LARGEST, LARGEST) } else { given };
        Self {
            radius: either(self.open.radius, radius, self.radius),
            height: either(self.open.height, model.height(), self.height),
            speed: either(self.open.speed, usual.speed * scale, self.speed),
            acceleration: either(self.open.acceleration, usual.acceleration * scale, self.acceleration),
            fits: if self.open.fits { baked.is_some() } else { self.fits },
            ..self
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        for (name, value) in [("radius", self.radius), ("height", self.height), ("acceleration", self.acceleration)] {
            if !(1.0 / LARGEST..=LARGEST).contains(&value) {
                return Err(Error::setting(name, value, "above 0: from 1e-30 to 1e30"));
            }
        }
        let others = [
            ("speed", self.speed),
            ("turn_rate", self.turn_rate),
            ("stopping_distance", self.stopping_distance),
            ("repulsion_range", self.repulsion_radii),
        ];
        if let Some((name, value)) = others.into_iter().find(|(_, value)| !(0.0..=LARGEST).contains(value)) {
            return Err(Error::setting(name, value, "from 0 to 1e30"));
        }
        if !(0.0..=1.0).contains(&self.repulsion_blend) {
            return Err(Error::setting("repulsion_blend", self.repulsion_blend, "from 0 to 1"));
        }
        self.filter.validate()
    }
}
