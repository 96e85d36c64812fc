//! Half-edge surfaces and their repairs.

mod asking;
mod cures;
mod damage;
mod properties;
mod shapes;
