//! Paths: that they are the shortest, that they lie on the surface, and what becomes of their ends.

mod corridors;
mod draping;
mod driving;
mod ends;
mod following;
mod index;
mod oracle;
mod outcomes;
mod shortest;
