//! Explanations, analyses and stages, on scenes whose answers are known.

mod explaining;
mod features;
mod stages;
mod warnings;
