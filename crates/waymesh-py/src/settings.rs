//! Keyword arguments as the library's settings. Each keyword is the name of a `with_` method, and `None` is the default.

use std::str::FromStr;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use waymesh::crowd::AgentSettings;
use waymesh::{Agent, Baker, Link, PathOptions};

use crate::arrays::{Floats, rows};
use crate::errors::OrRaise;
use crate::path::Filter;

type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

/// `set` gives `None` for a keyword that it does not know.
fn apply<T>(start: T, keywords: Keywords, set: impl Fn(T, &str, &Bound<PyAny>) -> PyResult<Option<T>>) -> PyResult<T> {
    keywords.into_iter().flatten().filter(|(_, value)| !value.is_none()).try_fold(start, |target, (name, value)| {
        let name: String = name.extract()?;
        let set = set(target, &name, &value).map_err(|cause| {
            PyErr::from_type(cause.get_type(value.py()), format!("argument '{name}': {}", cause.value(value.py())))
        });
        set?.ok_or_else(|| PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
    })
}

fn word<T: FromStr<Err = waymesh::Error>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.extract::<String>()?.parse().or_raise()
}

pub(crate) fn baker(agent: Agent, keywords: Keywords) -> PyResult<Baker> {
    apply(Baker::new(agent), keywords, |baker, name, value| {
        Ok(Some(match name {
            "method" => baker.with_method(word(value)?),
            "partition" => baker.with_partition(word(value)?),
            "up" => baker.with_up(value.extract::<[f64; 3]>()?),
            "keep_near" => rows::<3>(name, &value.extract::<Floats>()?)?.into_iter().fold(baker, Baker::with_keep_near),
            "gap" => baker.with_gap(value.extract()?),
            "cell" => baker.with_cell(value.extract()?),
            "cell_height" => baker.with_cell_height(value.extract()?),
            "tile_size" => baker.with_tile_size(value.extract()?),
            "hollow" => baker.with_hollow(value.extract()?),
            "low_obstacle_filter" => baker.with_low_obstacle_filter(value.extract()?),
            "ledge_filter" => baker.with_ledge_filter(value.extract()?),
            "low_ceiling_filter" => baker.with_low_ceiling_filter(value.extract()?),
            "min_island_area" => baker.with_min_island_area(value.extract()?),
            "merge_region_area" => baker.with_merge_region_area(value.extract()?),
            "max_error" => baker.with_max_error(value.extract()?),
            "max_edge_length" => baker.with_max_edge_length(value.extract()?),
            "max_vertices" => baker.with_max_vertices(value.extract()?),
            "detail_spacing" => baker.with_detail_spacing(value.extract()?),
            "detail_error" => baker.with_detail_error(value.extract()?),
            "max_cells" => baker.with_max_cells(value.extract()?),
            "threads" => baker.with_threads(value.extract()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn path_options(keywords: Keywords) -> PyResult<PathOptions> {
    apply(PathOptions::default(), keywords, |options, name, value| {
        Ok(Some(match name {
            "algorithm" => options.with_algorithm(word(value)?),
            "filter" => options.with_filter(value.cast::<Filter>()?.get().inner.clone()),
            "max_distance" => options.with_max_distance(value.extract()?),
            "draping" => options.with_draping(value.extract()?),
            "partial" => options.with_partial(value.extract()?),
            "range" => options.with_range(value.extract()?),
            "own_heights" => options.with_own_heights(value.extract()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn link(link: Link, keywords: Keywords) -> PyResult<Link> {
    apply(link, keywords, |link, name, value| {
        Ok(Some(match name {
            "cost" => link.with_cost(value.extract()?),
            "snap" => link.with_snap(value.extract()?),
            "one_way" => link.with_one_way(value.extract()?),
            "kind" => link.with_kind(value.extract()?),
            "flags" => link.with_flags(value.extract()?),
            "id" => link.with_id(value.extract()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn agent(start: AgentSettings, keywords: Keywords) -> PyResult<AgentSettings> {
    apply(start, keywords, |settings, name, value| {
        Ok(Some(match name {
            "avoidance" => settings.with_avoidance(word(value)?),
            "filter" => settings.with_filter(value.cast::<Filter>()?.get().inner.clone()),
            "radius" => settings.with_radius(value.extract()?),
            "height" => settings.with_height(value.extract()?),
            "speed" => settings.with_speed(value.extract()?),
            "acceleration" => settings.with_acceleration(value.extract()?),
            "turn_rate" => settings.with_turn_rate(value.extract()?),
            "stopping_distance" => settings.with_stopping_distance(value.extract()?),
            "priority" => settings.with_priority(value.extract()?),
            "fit" => settings.with_fit(value.extract()?),
            "partial" => settings.with_partial(value.extract()?),
            "waiting_at_links" => settings.with_waiting_at_links(value.extract()?),
            "external_position" => settings.with_external_position(value.extract()?),
            _ => return Ok(None),
        }))
    })
}
