//! Points and shapes between Python and the library.
//!
//! | File | Job |
//! |---|---|
//! | `arrays` | Numbers from and to NumPy's arrays |
//! | `space` | Whether a point has two numbers or three |
//! | `shapes` | Reading and writing `__geo_interface__` |
//! | `given` | The arguments that calls take, from either |

mod arrays;
mod given;
mod shapes;
mod space;

pub(crate) use arrays::{Array, Floats, Matrix, index, listed, numbers, reserved, rows, shaped};
pub(crate) use given::{Line, Outline, Pairs, Points, Polygons, Position, Region, items};
pub(crate) use shapes::{Shape, Shapes, geo_interface};
pub(crate) use space::{NOWHERE, Placed, Space};
