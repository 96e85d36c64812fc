//! The cases. Their numbers are those of the guideline.

use waymesh::crowd::{DensityMeter, Destination};
use waymesh::{Point, Result};

use crate::plot::{Plot, Series};
use crate::scene::{Scene, TICK, at, corners};

pub(crate) const ALL: [fn() -> Result<Outcome>; 6] =
    [corridor, fundamental_diagram, corner, closed_exits, bottleneck, doors];

pub(crate) struct Outcome {
    pub name: &'static str,
    pub expected: &'static str,
    pub found: String,
    pub plot: Option<Plot>,
}

fn across(x: f64, [north, south]: [f64; 2]) -> [Point; 2] {
    [at(x, north), at(x, south)]
}

fn corridor() -> Result<Outcome> {
    let mut scene = Scene::new(&[[-3.0, 45.0, 0.0, 2.0]])?;
    scene.fill([-3.0, -1.0, 0.0, 2.0], 1, |_| at(44.0, 1.0).into())?;
    let meters = scene.empty(&[across(0.0, [0.0, 2.0]), across(40.0, [0.0, 2.0])], |_| ())?;
    let found = format!("{:.1} s", meters[1].crossings()[0] - meters[0].crossings()[0]);
    Ok(Outcome { name: "1: one person walks a corridor of 40 m", expected: "26 to 34 s", found, plot: None })
}

fn weidmann(density: f64) -> f64 {
    1.34 * (1.0 - libm::exp(-1.913 * (1.0 / density - 1.0 / 5.4)))
}

/// The corridor is so long that neither end of the throng reaches the measured part.
fn fundamental_diagram() -> Result<Outcome> {
    let mut points = Vec::new();
    for density in [0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0] {
        let mut scene = Scene::new(&[[-1.0, 500.0, 0.0, 10.0]])?;
        scene.fill([0.0, 200.0, 0.0, 10.0], (2000.0 * density) as u32, |place| (place + at(290.0, 0.0)).into())?;
        let (meter, mut sums) = (DensityMeter::new(&scene.crowd, corners([100.0, 110.0, 0.0, 10.0]))?, [0.0; 3]);
        while scene.seconds < 70.0 {
            scene.step()?;
            if scene.seconds > 10.0 {
                let now = meter.measure(&scene.crowd);
                sums = [sums[0] + now.density, sums[1] + now.speed, sums[2] + 1.0];
            }
        }
        points.push([sums[0] / sums[2], sums[1] / sums[2]]);
    }
    let worst = points.iter().map(|&[density, speed]| (speed - weidmann(density)).abs()).fold(0.0, f64::max);
    let curve = (1..=54).map(|tenths| f64::from(tenths) / 10.0).map(|density| [density, weidmann(density)]);
    let series = vec![Series::line("Weidmann", curve.collect()), Series::dots("Waymesh", points)];
    Ok(Outcome {
        name: "4: speed against density, from 0.5 to 5 a m², in a corridor 10 m wide",
        expected: "As measured on people",
        found: format!("Within {worst:.2} m/s of Weidmann's curve"),
        plot: Some(Plot { title: "The fundamental diagram", axes: [("people a m²", 6.0), ("m/s", 1.5)], series }),
    })
}

fn corner() -> Result<Outcome> {
    let mut scene = Scene::new(&[[0.0, 12.0, 0.0, 2.0], [10.0, 12.0, 2.0, 16.0]])?;
    scene.fill([0.0, 6.0, 0.0, 2.0], 20, |_| at(11.0, 15.5).into())?;
    let mut nearest = f64::MAX;
    let meters = scene.empty(&[[at(10.0, 12.0), at(12.0, 12.0)]], |scene| {
        nearest = scene.crowd.agents().map(|person| person.position().distance(at(10.0, 2.0))).fold(nearest, f64::min);
    })?;
    let (count, last) = (meters[0].crossings().len(), meters[0].crossings().last().copied().unwrap_or(0.0));
    let found = format!("{count} do, in {last:.0} s. No centre comes nearer to the corner than {nearest:.2} m");
    Ok(Outcome {
        name: "6: 20 people turn a corner of a corridor 2 m wide",
        expected: "All do, and none through a wall",
        found,
        plot: None,
    })
}

/// When each of 1,000 leaves a hall of 30 by 20, which has two doors of 1 m in each of so many of its long walls.
fn leaving_times(wall_count: usize) -> Result<Vec<f64>> {
    let walls = &[(20.0, 1.0), (0.0, -1.0)][..wall_count];
    let doors = Vec::from_iter(walls.iter().flat_map(|&(z, out): &(f64, f64)| [7.5, 22.5].map(|x| (x, z, out))));
    let mut rooms = vec![[0.0, 30.0, 0.0, 20.0]];
    for &(x, z, out) in &doors {
        let strip = |half: f64, [from, to]: [f64; 2]| [x - half, x + half, from.min(to), from.max(to)];
        rooms.extend([strip(0.5, [z, z + 0.4 * out]), strip(4.0, [z + 0.4 * out, z + 8.0 * out])]);
    }
    let mut scene = Scene::new(&rooms)?;
    scene.fill([2.0, 28.0, 2.0, 18.0], 1000, |_| {
        Destination::any_of(doors.iter().map(|&(x, z, out)| at(x, z + 7.0 * out)))
    })?;
    let lines = Vec::from_iter(doors.iter().map(|&(x, z, out)| [x - 0.5, x + 0.5].map(|x| at(x, z + 0.2 * out))));
    let mut times = Vec::from_iter(scene.empty(&lines, |_| ())?.iter().flat_map(|meter| meter.crossings()).copied());
    assert_eq!(times.len(), 1000, "each passes one door");
    times.sort_by(f64::total_cmp);
    Ok(times)
}

fn closed_exits() -> Result<Outcome> {
    let (open, closed) = (leaving_times(2)?, leaving_times(1)?);
    let (four, two) = (open[open.len() - 1], closed[closed.len() - 1]);
    let curve = |times: &[f64]| {
        times.iter().zip(1_u32..).skip(9).step_by(10).map(|(&time, count)| [time, count.into()]).collect()
    };
    let series = vec![Series::line("Two exits", curve(&closed)), Series::line("Four exits", curve(&open))];
    Ok(Outcome {
        name: "9: 1,000 leave a hall by four exits of 1 m, and with two of them closed",
        expected: "About twice as long",
        found: format!("{four:.0} s and {two:.0} s: {:.2} times", two / four),
        plot: Some(Plot { title: "Closed exits", axes: [("seconds", 360.0), ("people out", 1200.0)], series }),
    })
}

fn bottleneck() -> Result<Outcome> {
    let rooms = [
        [0.0, 10.0, 0.0, 10.0],
        [10.0, 15.0, 4.5, 5.5],
        [15.0, 25.0, 0.0, 10.0],
        [25.0, 25.4, 4.5, 5.5],
        [25.4, 33.0, 0.0, 10.0],
    ];
    let mut scene = Scene::new(&rooms)?;
    scene.fill([0.0, 5.0, 0.0, 10.0], 150, |_| at(32.0, 5.0).into())?;
    let [first, second] = [10.0, 25.0].map(|x| DensityMeter::new(&scene.crowd, corners([x - 2.0, x, 4.0, 6.0])));
    let (meters, mut curves) = ([first?, second?], [Vec::new(), Vec::new()]);
    scene.empty(&[], |scene| {
        curves
            .iter_mut()
            .zip(&meters)
            .for_each(|(curve, meter)| curve.push([scene.seconds, meter.measure(&scene.crowd).density]));
    })?;
    let mean =
        |part: &[[f64; 2]]| [0, 1].map(|axis| part.iter().map(|point| point[axis]).sum::<f64>() / part.len() as f64);
    let [first, second] = curves.map(|curve| Vec::from_iter(curve.chunks((2.0 / TICK) as usize).map(mean)));
    let [jam, after] = [&first, &second].map(|curve| curve.iter().map(|point| point[1]).fold(0.0, f64::max));
    let series = vec![Series::line("Before the corridor", first), Series::line("Before the exit", second)];
    Ok(Outcome {
        name: "12: 150 pass a corridor of 1 m, and then an exit of 1 m",
        expected: "A jam before the first alone",
        found: format!("Up to {jam:.1} and {after:.1} people a m² before them"),
        plot: Some(Plot { title: "Two bottlenecks", axes: [("seconds", 150.0), ("people a m²", 6.0)], series }),
    })
}

fn doors() -> Result<Outcome> {
    let mut points = Vec::new();
    for width in [0.8, 1.0, 1.2, 1.6, 2.0, 2.4, 3.0, 4.0, 5.0] {
        let half = width / 2.0;
        let mut scene = Scene::new(&[[-15.0, 0.0, -8.0, 8.0], [0.0, 1.0, -half, half], [1.0, 30.0, -8.0, 8.0]])?;
        scene.fill([-10.0, -1.0, -6.0, 6.0], 300, |place| (place + at(28.0, 0.0)).into())?;
        points.push([width, scene.empty(&[across(0.5, [-half, half])], |_| ())?[0].specific_flow().unwrap_or(0.0)]);
    }
    let [least, most] =
        [f64::min, f64::max].map(|pick| points.iter().map(|point| point[1]).reduce(pick).unwrap_or(0.0));
    let range = Series::line("Measured on people", vec![[0.5, 1.2], [5.5, 1.2], [5.5, 1.9], [0.5, 1.9], [0.5, 1.2]]);
    Ok(Outcome {
        name: "300 pass a door of 0.8 to 5 m",
        expected: "1.2 to 1.9 a second for each metre",
        found: format!("{least:.2} to {most:.2}"),
        plot: Some(Plot {
            title: "Doors",
            axes: [("width in m", 6.0), ("people a second and metre", 3.0)],
            series: vec![range, Series::dots("Waymesh", points)],
        }),
    })
}
