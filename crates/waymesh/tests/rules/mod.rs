//! Paths and queries under rules: ground that is avoided, unequal costs, and links.

mod avoiding;
mod costs;
mod dense;
mod lasting;
mod links;
mod maps;
mod worlds;
