//! The flow across a line, and the density in an area. They only watch, so they are no part of a pickled crowd.

use std::sync::Arc;

use pyo3::prelude::*;

use super::Crowd;
use crate::geometry::{Array, Line, Outline, listed};
use crate::records::{self, Record};
use crate::shared::Locked;

/// Notes when each agent of a crowd first crosses a line between two points. It watches every step from now on.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct FlowMeter(Arc<Locked<waymesh::crowd::FlowMeter>>);

#[pymethods]
impl FlowMeter {
    #[new]
    fn new(py: Python<'_>, crowd: &Crowd, line: Line) -> PyResult<Self> {
        let [start, end] = crowd.space().admit("line", line.segment()?)?;
        let meter = Arc::new(Locked::new(crowd.change(py, |own| waymesh::crowd::FlowMeter::new(own, start, end))?));
        crowd.flow_meters.lock(py).push(Arc::downgrade(&meter));
        Ok(Self(meter))
    }

    /// The second at which each has crossed, in order, counted from when the meter was made.
    #[getter]
    fn crossings<'py>(&self, py: Python<'py>) -> Array<'py> {
        let seconds = self.0.lock(py).crossings().to_vec();
        listed(py, seconds)
    }

    /// Agents a second, over the middle four fifths of those who have crossed. It is `None` until there are two of those.
    #[getter]
    fn flow(&self, py: Python<'_>) -> Option<f64> {
        self.0.lock(py).flow()
    }

    /// The same for each unit of the line's length.
    #[getter]
    fn specific_flow(&self, py: Python<'_>) -> Option<f64> {
        self.0.lock(py).specific_flow()
    }
}

/// Counts the agents of a crowd whose centres are within an outline.
#[pyclass(module = "waymesh", frozen)]
pub(crate) struct DensityMeter {
    inner: waymesh::crowd::DensityMeter,
    crowd: Py<Crowd>,
}

#[pymethods]
impl DensityMeter {
    #[new]
    fn new(py: Python<'_>, crowd: Py<Crowd>, outline: Outline) -> PyResult<Self> {
        let outline = crowd.get().space().admit("outline", outline.0)?;
        Ok(Self { inner: crowd.get().change(py, |own| waymesh::crowd::DensityMeter::new(own, outline))?, crowd })
    }

    /// Looks at the crowd as it is now.
    fn measure<'py>(&self, py: Python<'py>) -> PyResult<Record<'py>> {
        let found = self.inner.measure(&self.crowd.get().inner.lock(py));
        records::new(py, "Density", (found.count, found.density, found.speed))
    }
}
