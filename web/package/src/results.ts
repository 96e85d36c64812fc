// What a mesh's queries give. All are plain objects.

import type { AgentSize } from "./settings.js";
import type { Dimensions, Triple, Vector } from "./values.js";

export type PathStatus = "complete" | "partial" | "unreachable" | "off_mesh" | "unloaded";

/** A link, as it is taken. */
export interface Crossing<D extends Dimensions = 3> {
  id: number;
  kind: number;
  arc: number | undefined;
  /** Where the way leaves the ground. */
  from: Vector<D>;
  /** Where it is on the ground again. */
  to: Vector<D>;
}

/** What a search found. Where there is no path, the arrays are empty. */
export interface Path<D extends Dimensions = 3> {
  status: PathStatus;
  /** The start, each turn and the goal. */
  corners: Float64Array;
  /** The same path as it lies on the ground. */
  points: Float64Array;
  /** For a vehicle, the direction that it faces at each corner. */
  facings: Float64Array;
  /** The links that it takes, each with the numbers of the corner and of the point at which it starts. */
  links: (Crossing<D> & { isReversed: boolean; corner: number; point: number })[];
  /** Along its points. */
  length: number;
  /** Seen from above. */
  planLength: number;
  /** What the search made least. */
  cost: number;
  /** If the status is "unloaded", an estimate of the cost all the way to the goal. */
  wholeCost: number | undefined;
  /** How far the start and the goal each moved to reach the mesh, unless one found no ground. */
  moved: [start: number, goal: number] | undefined;
}

/** A mesh's sizes and counts. */
export interface Summary<D extends Dimensions = 3> {
  /** Of all storeys, seen from above. */
  area: number;
  polygons: number;
  /** How many parts it has that no walk joins. */
  islands: number;
  tiles: number;
  /** The side of a tile, unless the mesh is one tile. */
  tileSize: number | undefined;
  up: Triple;
  /** How far it keeps from walls. */
  radius: number;
  /** An empty mesh has none. */
  bounds: { low: Vector<D>; high: Vector<D> } | undefined;
  /** A mesh that was drawn or imported has none. */
  agent: AgentSize | undefined;
}

/** The nearest point of a wall. */
export interface Wall<D extends Dimensions = 3> {
  point: Vector<D>;
  /** Away from the wall. */
  normal: Vector<D>;
  distance: number;
}

/** Where a ray along the ground ends. */
export interface RayEnd<D extends Dimensions = 3> {
  /** Whether it got to its target. */
  isClear: boolean;
  point: Vector<D>;
  wallNormal: Vector<D> | undefined;
}

/** One edge of a polygon, which lies to its left when seen from above. */
export interface Edge<D extends Dimensions = 3> {
  start: Vector<D>;
  end: Vector<D>;
  /** Beyond a frontier is a tile that is not loaded. */
  kind: "wall" | "portal" | "frontier";
  /** The id of the polygon beyond a portal. */
  neighbor: string | undefined;
}

/** A piece of a mesh that is convex from above. */
export interface Polygon<D extends Dimensions = 3> {
  /** It stays the same until an edit carves the polygon. */
  id: string;
  areaId: number;
  flags: number;
  /** The number of its island. An edit may change it. */
  island: number;
  /** Seen from above. */
  area: number;
  center: Vector<D>;
  /** Counter-clockwise from above. */
  edges: Edge<D>[];
}

/** The polygons that lead from a start to a goal, and the edge from each to the next. */
export interface Corridor<D extends Dimensions = 3> {
  status: PathStatus;
  polygons: Polygon<D>[];
  portals: Edge<D>[];
}
