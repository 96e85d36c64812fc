//! Objects of settings. Each key is the name of a `with_` method, in camel case.

use wasm_bindgen::JsValue;
use waymesh::crowd::AgentSettings;
use waymesh::{Baker, Filter, Importer, Level, Link, PathOptions};

use crate::input::Input;
use crate::output::Outcome;

pub(crate) fn baker(level: &Level, settings: &JsValue) -> Outcome<Baker> {
    let settings = Input::new("settings", settings);
    let agent = settings.apply(level.agent(), |agent, key, value| {
        Ok(Some(match key {
            "radius" => agent.with_radius(value.number()?),
            "height" => agent.with_height(value.number()?),
            "climb" => agent.with_climb(value.number()?),
            "slope" => agent.with_slope(value.number()?),
            _ => agent,
        }))
    })?;
    settings.apply(Baker::new(agent), |baker, key, value| {
        Ok(Some(match key {
            "radius" | "height" | "climb" | "slope" => baker,
            "keepNear" => value.points()?.into_iter().fold(baker, Baker::with_keep_near),
            "method" => baker.with_method(value.word()?),
            "partition" => baker.with_partition(value.word()?),
            "up" => baker.with_up(value.point()?),
            "gap" => baker.with_gap(value.number()?),
            "cell" => baker.with_cell(value.number()?),
            "cellHeight" => baker.with_cell_height(value.number()?),
            "tileSize" => baker.with_tile_size(value.number()?),
            "hollow" => baker.with_hollow(value.flag()?),
            "lowObstacleFilter" => baker.with_low_obstacle_filter(value.flag()?),
            "ledgeFilter" => baker.with_ledge_filter(value.flag()?),
            "lowCeilingFilter" => baker.with_low_ceiling_filter(value.flag()?),
            "minIslandArea" => baker.with_min_island_area(value.number()?),
            "mergeRegionArea" => baker.with_merge_region_area(value.number()?),
            "maxError" => baker.with_max_error(value.number()?),
            "maxEdgeLength" => baker.with_max_edge_length(value.number()?),
            "maxVertices" => baker.with_max_vertices(value.whole()?),
            "detailSpacing" => baker.with_detail_spacing(value.number()?),
            "detailError" => baker.with_detail_error(value.number()?),
            "maxCells" => baker.with_max_cells(value.whole()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn importer(settings: &JsValue) -> Outcome<Importer> {
    Input::new("settings", settings).apply(Importer::new(), |importer, key, value| {
        Ok(Some(match key {
            "up" => importer.with_up(value.point()?),
            "weld" => importer.with_weld(value.number()?),
            "merging" => importer.with_merging(value.flag()?),
            "tileSize" => importer.with_tile_size(value.number()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn filter(filter: &Input) -> Outcome<Filter> {
    let table = |filter, table: &Input, set: fn(Filter, u8, f64) -> Filter| {
        table.entries()?.into_iter().try_fold(filter, |filter, (key, value)| {
            let id = key.parse().map_err(|_| table.must_be("an object whose keys are from 0 to 255"))?;
            Outcome::Ok(set(filter, id, value.number()?))
        })
    };
    filter.apply(Filter::new(), |filter, key, value| {
        Ok(Some(match key {
            "costs" => table(filter, value, Filter::with_cost)?,
            "linkFactors" => table(filter, value, Filter::with_link_factor)?,
            "avoidFlags" => filter.avoiding_flags(value.whole()?),
            "requireFlags" => filter.requiring_flags(value.whole()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn path_options(options: &JsValue) -> Outcome<PathOptions> {
    Input::new("options", options).apply(PathOptions::default(), |options, key, value| {
        Ok(Some(match key {
            "algorithm" => options.with_algorithm(value.word()?),
            "filter" => options.with_filter(filter(value)?),
            "maxDistance" => options.with_max_distance(value.number()?),
            "draping" => options.with_draping(value.flag()?),
            "partial" => options.with_partial(value.flag()?),
            "range" => options.with_range(value.number()?),
            "ownHeights" => options.with_own_heights(value.flag()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn link(link: Link, settings: &Input) -> Outcome<Link> {
    settings.apply(link, |link, key, value| {
        Ok(Some(match key {
            "cost" => link.with_cost(value.number()?),
            "snap" => link.with_snap(value.number()?),
            "oneWay" => link.with_one_way(value.flag()?),
            "kind" => link.with_kind(value.whole()?),
            "flags" => link.with_flags(value.whole()?),
            "id" => link.with_id(value.whole()?),
            _ => return Ok(None),
        }))
    })
}

pub(crate) fn agent(start: AgentSettings, settings: &JsValue) -> Outcome<AgentSettings> {
    Input::new("settings", settings).apply(start, |settings, key, value| {
        Ok(Some(match key {
            "avoidance" => settings.with_avoidance(value.word()?),
            "filter" => settings.with_filter(filter(value)?),
            "radius" => settings.with_radius(value.number()?),
            "height" => settings.with_height(value.number()?),
            "speed" => settings.with_speed(value.number()?),
            "acceleration" => settings.with_acceleration(value.number()?),
            "turnRate" => settings.with_turn_rate(value.number()?),
            "stoppingDistance" => settings.with_stopping_distance(value.number()?),
            "priority" => settings.with_priority(value.whole()?),
            "fit" => settings.with_fit(value.flag()?),
            "partial" => settings.with_partial(value.flag()?),
            "waitingAtLinks" => settings.with_waiting_at_links(value.flag()?),
            "externalPosition" => settings.with_external_position(value.flag()?),
            _ => return Ok(None),
        }))
    })
}
