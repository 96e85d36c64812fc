//! Agents from a JSON file. `docs/cli.md` describes the keys.
//!
//! An unknown or repeated key is refused, so that a slip of the pen cannot pass for a default. Ranges are for the crowd
//! to check.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::settings::Open;
use super::{AgentId, AgentSettings, Avoidance, Crowd, Destination};
use crate::disk;
use crate::error::{Error, Result};
use crate::formats::json::{self, Wording};
use crate::query::Filter;

const EXAMPLE: &str = r#"{"at": [1, 0, 1], "to": [8, 0, 6]}"#;

impl Crowd {
    /// Adds the agents of a JSON file, as `waymesh crowd` does, and returns their handles in the file's order.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`Self::add_from_json`].
    pub fn add_from_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<AgentId>> {
        disk::parse(path.as_ref(), |json| self.add_from_json(json))
    }

    /// Adds a JSON list of agents, and returns their handles in its order.
    ///
    /// ```
    /// let floor = [[0.0, 0.0, 0.0], [0.0, 0.0, 10.0], [10.0, 0.0, 10.0], [10.0, 0.0, 0.0]];
    /// let mesh = waymesh::Importer::new().polygons(&floor, &[[0, 1, 2, 3]])?;
    /// let mut crowd = waymesh::crowd::Crowd::new(&mesh);
    /// let agents = crowd.add_from_json(r#"[{"at": [1, 0, 1], "to": [8, 0, 6]}, {"at": [3, 0, 1], "follow": 0, "speed": 3}]"#)?;
    /// assert_eq!(crowd.agent(agents[1])?.settings().speed(), 3.0);
    /// # Ok::<(), waymesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not such a list, or an agent cannot be added. The error gives the agent's line and its number,
    /// counted from 0, and the crowd stays as it was.
    pub fn add_from_json(&mut self, json: impl AsRef<[u8]>) -> Result<Vec<AgentId>> {
        let wording = Wording { noun: "agent", first: 0, example: EXAMPLE };
        let (records, places) = json::read_list(json.as_ref(), wording, Record::parse)?;
        let mut grown = self.clone();
        let mut agents = Vec::with_capacity(records.len());
        for (index, record) in records.iter().enumerate() {
            agents.push(record.add_to(&mut grown).map_err(|error| places.locate(index, error))?);
        }
        // One may follow another who comes later in the list.
        for (index, record) in records.iter().enumerate() {
            record.send(&mut grown, index, &agents).map_err(|error| places.locate(index, error))?;
        }
        *self = grown;
        Ok(agents)
    }
}

type Position = [f64; 3];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    at: Position,
    to: Option<Position>,
    to_any: Option<Vec<Position>>,
    path: Option<Vec<Position>>,
    urgent: Option<bool>,
    patrol: Option<Vec<Position>>,
    back_and_forth: Option<bool>,
    follow: Option<usize>,
    facing: Option<Position>,
    paused: Option<bool>,
    radius: Option<f64>,
    height: Option<f64>,
    speed: Option<f64>,
    acceleration: Option<f64>,
    turn_rate: Option<f64>,
    stopping_distance: Option<f64>,
    priority: Option<u8>,
    avoidance: Option<AvoidanceName>,
    repulsion_range: Option<f64>,
    repulsion_blend: Option<f64>,
    fit: Option<bool>,
    partial: Option<bool>,
    filter: Option<FilterRecord>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AvoidanceName {
    Orca,
    Repulsion,
    None,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = r#"an object, as in {"avoid": [2]}"#)]
struct FilterRecord {
    cost: BTreeMap<u8, f64>,
    avoid: Vec<u8>,
    avoid_flags: u16,
    require_flags: u16,
    link_factor: BTreeMap<u8, f64>,
    avoid_links: Vec<u8>,
}

impl Record {
    fn parse(source: &str) -> Result<Self> {
        if !source.starts_with('{') {
            return Err(Error::format(format!("an agent must be an object, as in {EXAMPLE}")));
        }
        json::parse(source, "avoidance").map_err(|error| Self::blame_key(source, error))
    }

    /// The parser does not say whose value is wrong, so each key is tried alone.
    fn blame_key(source: &str, error: Error) -> Error {
        let values: BTreeMap<String, &RawValue> = serde_json::from_str(source).unwrap_or_default();
        let message = error.to_string();
        let fails_alike = |(key, value): &(String, &RawValue)| {
            let alone = json::parse::<Self>(&format!(r#"{{"{key}": {value}, "at": [0, 0, 0]}}"#), "avoidance");
            !message.contains(&format!("`{key}`")) && alone.is_err_and(|other| other.to_string() == message)
        };
        values.into_iter().find(fails_alike).into_iter().fold(error, |error, (key, _)| error.within(format!("`{key}`")))
    }

    fn add_to(&self, crowd: &mut Crowd) -> Result<AgentId> {
        let agent = crowd.add(self.at, self.settings())?;
        self.facing.map_or(Ok(()), |direction| crowd.set_facing(agent, direction))?;
        crowd.set_paused(agent, self.paused == Some(true))?;
        Ok(agent)
    }

    fn settings(&self) -> AgentSettings {
        let usual = AgentSettings::default();
        AgentSettings {
            radius: self.radius.unwrap_or(usual.radius),
            height: self.height.unwrap_or(usual.height),
            speed: self.speed.unwrap_or(usual.speed),
            acceleration: self.acceleration.unwrap_or(usual.acceleration),
            turn_rate: self.turn_rate.unwrap_or(usual.turn_rate),
            stopping_distance: self.stopping_distance.unwrap_or(usual.stopping_distance),
            priority: self.priority.unwrap_or(usual.priority),
            avoidance: self.avoidance.map_or(usual.avoidance, Avoidance::from),
            repulsion_radii: self.repulsion_range.unwrap_or(usual.repulsion_radii),
            repulsion_blend: self.repulsion_blend.unwrap_or(usual.repulsion_blend),
            fits: self.fit.unwrap_or(usual.fits),
            partial: self.partial.unwrap_or(usual.partial),
            filter: self.filter.as_ref().map_or_else(Filter::new, FilterRecord::filter),
            open: Open {
                radius: self.radius.is_none(),
                height: self.height.is_none(),
                speed: self.speed.is_none(),
                acceleration: self.acceleration.is_none(),
                fits: self.fit.is_none(),
            },
            ..usual
        }
    }

    /// This is the record at `index` of those that `agents` were made from.
    fn send(&self, crowd: &mut Crowd, index: usize, agents: &[AgentId]) -> Result<()> {
        let refuse = |problem: &str| Err(Error::format(problem));
        if self.back_and_forth == Some(true) && self.patrol.is_none() {
            return refuse("`back_and_forth` needs a `patrol`");
        }
        let lists = [
            ("patrol", &self.patrol, 2, "two points"),
            ("to_any", &self.to_any, 1, "one point"),
            ("path", &self.path, 1, "one point"),
        ];
        if let Some((key, .., least)) =
            lists.iter().find(|(_, list, least, _)| list.as_ref().is_some_and(|own| own.len() < *least))
        {
            return refuse(&format!("a `{key}` needs {least} or more"));
        }
        if let Some(target) = self.follow.filter(|&target| target == index || target >= agents.len()) {
            let allowed = format!("the number of another agent, from 0 to {}", agents.len() - 1);
            return Err(Error::setting("follow", target, allowed));
        }
        let patrol = |points| match self.back_and_forth {
            Some(true) => Destination::patrol_back_and_forth(points),
            _ => Destination::patrol_loop(points),
        };
        let given = [
            self.to.map(Destination::from),
            self.to_any.clone().map(Destination::any_of),
            self.path.clone().map(Destination::through),
            self.patrol.clone().map(patrol),
            self.follow.map(|target| Destination::follow(agents[target])),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (None, _) => Ok(()),
            (Some(own), None) => {
                crowd.set_destination(agents[index], if self.urgent == Some(true) { own.urgent() } else { own })
            }
            _ => refuse("give only one of `to`, `to_any`, `path`, `patrol` and `follow`"),
        }
    }
}

impl From<AvoidanceName> for Avoidance {
    fn from(name: AvoidanceName) -> Self {
        match name {
            AvoidanceName::Orca => Self::Orca,
            AvoidanceName::Repulsion => Self::Repulsion,
            AvoidanceName::None => Self::None,
        }
    }
}

impl FilterRecord {
    /// What is avoided stays so, whatever it is said to cost.
    fn filter(&self) -> Filter {
        let filter = Filter::new().avoiding_flags(self.avoid_flags).requiring_flags(self.require_flags);
        let filter = self.cost.iter().fold(filter, |filter, (&area, &cost)| filter.with_cost(area, cost));
        let filter = self.link_factor.iter().fold(filter, |filter, (&kind, &by)| filter.with_link_factor(kind, by));
        let filter = self.avoid.iter().copied().fold(filter, Filter::avoiding_area);
        self.avoid_links.iter().copied().fold(filter, Filter::avoiding_links)
    }
}
