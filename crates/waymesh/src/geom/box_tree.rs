//! A static tree of boxes, for finding what is nearest to a point.

use super::{LatticePoint, Point};

/// A box of lattice points.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LatticeBox {
    pub low: [i32; 3],
    pub high: [i32; 3],
}

impl LatticeBox {
    const EMPTY: Self = Self { low: [i32::MAX; 3], high: [i32::MIN; 3] };

    pub(crate) fn of(points: impl IntoIterator<Item = LatticePoint>) -> Self {
        points
            .into_iter()
            .map(|point| Self { low: point.to_array(), high: point.to_array() })
            .fold(Self::EMPTY, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn middle(&self) -> LatticePoint {
        [0, 1, 2].map(|axis| self.low[axis].midpoint(self.high[axis])).into()
    }
}

/// How many children a node has: as many doubles as the compiler can treat at once.
const WIDTH: usize = 4;

/// Marks a child as an item. Without it, a child is a node.
const ITEM: u32 = 1 << 31;

/// The boxes of a node's children, one array for each coordinate. An unused child has an empty box.
#[derive(Clone, Debug)]
struct Node {
    low: [[i32; WIDTH]; 3],
    high: [[i32; WIDTH]; 3],
    children: [u32; WIDTH],
    count: u32,
}

impl Node {
    #[inline]
    fn squared_distances(&self, point: Point) -> [f64; WIDTH] {
        let mut squared = [0.0; WIDTH];
        for (axis, coordinate) in point.to_array().into_iter().enumerate() {
            for (child, sum) in squared.iter_mut().enumerate() {
                let under = f64::from(self.low[axis][child]) - coordinate;
                let over = coordinate - f64::from(self.high[axis][child]);
                let gap = if under > over { under } else { over };
                let gap = if gap > 0.0 { gap } else { 0.0 };
                *sum += gap * gap;
            }
        }
        squared
    }
}

/// Finds items by their boxes. An item is its position in the list that the tree was made from.
#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    /// The root is the last.
    nodes: Vec<Node>,
}

impl BoxTree {
    pub(crate) fn new(boxes: impl IntoIterator<Item = LatticeBox>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(items.len() / 2) };
        if !items.is_empty() {
            tree.add_node(&mut items);
        }
        tree
    }

    fn add_node(&mut self, items: &mut [(LatticeBox, u32)]) -> (LatticeBox, u32) {
        let mut node = Node { low: [[0; WIDTH]; 3], high: [[0; WIDTH]; 3], children: [0; WIDTH], count: 0 };
        let mut whole = LatticeBox::EMPTY;
        for group in halve(items).into_iter().flat_map(halve) {
            let (bounds, child) = match group {
                [] => continue,
                [(bounds, item)] => (*bounds, *item | ITEM),
                _ => self.add_node(group),
            };
            let slot = node.count as usize;
            for axis in 0..3 {
                node.low[axis][slot] = bounds.low[axis];
                node.high[axis][slot] = bounds.high[axis];
            }
            node.children[slot] = child;
            node.count += 1;
            whole = whole.union(bounds);
        }
        self.nodes.push(node);
        (whole, self.nodes.len() as u32 - 1)
    }

    /// Calls `visit` for each item whose box is within the squared distance of the point, near ones first.
    ///
    /// `visit` gets the limit and returns a new one, which may be smaller. The last limit is returned.
    pub(crate) fn visit_near(&self, point: Point, limit_squared: f64, visit: &mut impl FnMut(u32, f64) -> f64) -> f64 {
        match self.nodes.last() {
            Some(root) => self.descend(root, point, limit_squared, visit),
            None => limit_squared,
        }
    }

    fn descend(&self, node: &Node, point: Point, mut limit: f64, visit: &mut impl FnMut(u32, f64) -> f64) -> f64 {
        let mut squared = node.squared_distances(point);
        let count = node.count as usize;
        for _ in 0..count {
            let nearest = (1..count).fold(0, |best, slot| if squared[slot] < squared[best] { slot } else { best });
            if squared[nearest] > limit {
                break;
            }
            squared[nearest] = f64::INFINITY;
            let child = node.children[nearest];
            limit = match child & ITEM {
                0 => self.descend(&self.nodes[child as usize], point, limit, visit),
                _ => visit(child & !ITEM, limit),
            };
        }
        limit
    }
}

/// Splits items at the median of the axis along which their middles are most spread.
fn halve(items: &mut [(LatticeBox, u32)]) -> [&mut [(LatticeBox, u32)]; 2] {
    let half = items.len() / 2;
    if items.len() > 2 {
        let spread = LatticeBox::of(items.iter().map(|(bounds, _)| bounds.middle()));
        let axis = (0..3).max_by_key(|&axis| spread.high[axis].abs_diff(spread.low[axis])).unwrap_or(0);
        items
            .select_nth_unstable_by_key(half, |(bounds, _)| i64::from(bounds.low[axis]) + i64::from(bounds.high[axis]));
    }
    items.split_at_mut(half).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_finds_the_same_nearest_point_as_a_scan() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_point = || LatticePoint::from([(); 3].map(|()| random.i32(-1000..1000)));
        for count in [0, 1, 2, 5, 17, 500] {
            let points: Vec<_> = (0..count).map(|_| random_point()).collect();
            let tree = BoxTree::new(points.iter().map(|&point| LatticeBox::of([point])));
            for _ in 0..100 {
                let asked = random_point().to_point();
                let squared = |point: LatticePoint| (point.to_point() - asked).dot(point.to_point() - asked);
                let found =
                    tree.visit_near(asked, f64::INFINITY, &mut |item, limit| limit.min(squared(points[item as usize])));
                assert_eq!(found, points.iter().copied().map(squared).fold(f64::INFINITY, f64::min));
            }
        }
    }
}
