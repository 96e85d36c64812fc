// Volumes and goals. They are plain objects, so they need no freeing and can be posted to a worker.

import type { AnyPoint } from "./values.js";

/** An upright solid, for an obstacle, an area or a goal. */
export type Volume =
  | { type: "box"; low: AnyPoint; high: AnyPoint; turn: number }
  | { type: "cylinder"; base: AnyPoint; radius: number; height?: number }
  | { type: "prism"; outline: readonly AnyPoint[]; height?: number };

export const Volume = {
  /** A box between two corners, turned about its middle by some degrees. */
  box: (low: AnyPoint, high: AnyPoint, turn = 0): Volume => ({ type: "box", low, high, turn }),
  /** A cylinder on the middle of its base. */
  cylinder: (base: AnyPoint, radius: number, height: number): Volume => ({ type: "cylinder", base, radius, height }),
  /** For a 2D mesh. */
  circle: (center: AnyPoint, radius: number): Volume => ({ type: "cylinder", base: center, radius }),
  /** From an outline's lowest point up by a height, or with none on every storey, as in 2D. */
  prism: (outline: readonly AnyPoint[], height?: number): Volume => ({ type: "prism", outline, height }),
};

type Target =
  | AnyPoint
  | Volume
  | { type: "segment"; from: AnyPoint; to: AnyPoint }
  | { type: "polygon"; outline: readonly AnyPoint[] };

/** Where to go: a point, a volume, or what these functions make. A shape is reached wherever that is cheapest. */
export type Goal = Target | { type: "within"; goal: Target; range: number };

export const Goal = {
  /** Any point between two. */
  segment: (from: AnyPoint, to: AnyPoint): Target => ({ type: "segment", from, to }),
  /** Any point within an outline. */
  polygon: (outline: readonly AnyPoint[]): Target => ({ type: "polygon", outline }),
  /** Any ground within a range of a point or a shape, in a straight line that walls do not stop. */
  within: (goal: Target, range: number): Goal => ({ type: "within", goal, range }),
};
