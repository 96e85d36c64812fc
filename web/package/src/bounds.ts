// Boxes round what a scene draws, by which a sky is told from a room.

/** The least and the greatest coordinate along one axis. */
type Span = [low: number, high: number];

/** @internal A span for each axis. */
export type Bounds = Span[];

const AXES = [0, 1, 2];

/** A sky keeps at least this share of its own size from everything in it. What is in a room stands on its floor. */
const CLEARANCE = 0.05;

/** @internal */
export function boundsOf(positions: Float64Array, transform: ArrayLike<number>): Bounds {
  return AXES.map((axis) => {
    const [x = NaN, y = NaN, z = NaN, shift = NaN] = [0, 4, 8, 12].map((column) => transform[column + axis]);
    let [low, high] = [Infinity, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
      const value = x * (positions[at] ?? NaN) + y * (positions[at + 1] ?? NaN) + z * (positions[at + 2] ?? NaN);
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
    return [low + shift, high + shift];
  });
}

/** @internal */
export function width(bounds: Bounds): number {
  return Math.hypot(...bounds.map(([low, high]) => high - low));
}

/** @internal Whether one box has another well inside it, on every side. */
export function surrounds(outer: Bounds, inner: Bounds): boolean {
  return outer.every(([low, high], axis) => {
    const [[from, to], clearance] = [inner[axis] ?? [NaN, NaN], CLEARANCE * (high - low)];
    return low + clearance < from && to < high - clearance;
  });
}
