//! Questions about places: the ground at a point, rays, slides, walls and random points.

mod ground;
mod rays;
mod refusals;
mod samples;
mod scenes;
mod slides;
mod walls;
