//! Paths and queries under rules: ground that is avoided, unequal costs, and links.

mod avoiding;
mod costs;
mod dense;
mod fields;
mod game;
mod goals;
mod journeys;
mod lasting;
mod links;
mod maps;
mod margins;
mod worlds;
