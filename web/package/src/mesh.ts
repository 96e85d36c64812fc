// A mesh and its queries.

import type * as Raw from "../wasm/core.js";
import type { Edit } from "./edit.js";
import { Owned } from "./owned.js";
import { wasm } from "./runtime.js";
import type { AgentSize, Filter, ImportSettings, PathOptions } from "./settings.js";
import { type Bytes, type Point, toBytes, type Triple } from "./values.js";

/** Ground that is drawn by hand. */
export interface Floor {
  /** Three corners or more, in either winding. */
  outline: readonly Point[];
  holes?: readonly (readonly Point[])[];
  /** Its area id. Default: 0. */
  area?: number;
}

export type PathStatus = "complete" | "partial" | "unreachable" | "off_mesh" | "unloaded";

/** What a search found. Where there is no path, the arrays are empty. */
export interface Path {
  status: PathStatus;
  /** Three coordinates for the start, each turn and the goal. */
  corners: Float64Array;
  /** The same path as it lies on the ground. */
  points: Float64Array;
  /** The links that it takes, each with the number of the corner at which it starts. */
  links: { id: number; kind: number; corner: number }[];
  /** Along its points. */
  length: number;
  /** Seen from above. */
  planLength: number;
  /** What the search made least. */
  cost: number;
  /** How far the start and the goal each moved to reach the mesh, unless one found no ground. */
  moved: [start: number, goal: number] | undefined;
}

/** A mesh's sizes and counts. */
export interface Summary {
  /** Of all storeys, seen from above. */
  area: number;
  polygons: number;
  /** How many parts it has that no walk joins. */
  islands: number;
  tiles: number;
  up: Triple;
  /** A mesh that was drawn or imported has none. */
  agent: AgentSize | undefined;
}

/** The nearest point of a wall. */
export interface Wall {
  point: Triple;
  /** Away from the wall. */
  normal: Triple;
  distance: number;
}

/** Where a ray along the ground ends. */
export interface RayEnd {
  /** Whether it got to its target. */
  isClear: boolean;
  point: Triple;
  wallNormal: Triple | undefined;
}

/** Which random points are drawn. */
export interface SampleOptions {
  /** Default: 0. */
  seed?: number;
  /** Only ground on this point's island. */
  reachableFrom?: Point;
  /** Only ground in this sphere. */
  within?: { center: Point; radius: number };
}

/** The ground that an agent's centre may be on. A query that finds nothing gives `undefined`. */
export class NavMesh extends Owned {
  /** @internal */
  constructor(raw: Raw.NavMesh) {
    if (!(raw instanceof wasm().NavMesh))
      throw new TypeError("get a NavMesh from level.bake, NavMesh.draw or NavMesh.fromBytes");
    super(raw);
  }

  /** @internal */
  get raw(): Raw.NavMesh {
    return this.held("NavMesh") as Raw.NavMesh;
  }

  /** Reads a .wm file's content. */
  static fromBytes(bytes: Bytes): NavMesh {
    return new NavMesh(wasm().NavMesh.from_bytes(toBytes(bytes)));
  }

  /** Makes a mesh of floors that are drawn by hand. They join where their edges meet. */
  static draw(floors: readonly Floor[], settings?: ImportSettings): NavMesh {
    return new NavMesh(wasm().NavMesh.draw(floors, settings));
  }

  /** A .wm file's content, with the edits. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** A snapshot that no later edit affects. It is cheap. */
  copy(): NavMesh {
    return new NavMesh(this.raw.copy());
  }

  /** A copy with the path index, which speeds up long paths. Edits keep it up to date. */
  withIndex(): NavMesh {
    return new NavMesh(this.raw.with_index());
  }

  /** The mesh for a wider agent. */
  forRadius(radius: number): NavMesh {
    return new NavMesh(this.raw.for_radius(radius));
  }

  /** Makes some edits in order: all of them, or none. */
  edit(...edits: Edit[]): void {
    this.raw.edit(edits);
  }

  /** This visits the whole mesh. */
  summary(): Summary {
    return this.raw.summary() as Summary;
  }

  /** Its surface, counter-clockwise from above. */
  triangles(): { positions: Float64Array; indices: Uint32Array } {
    return this.raw.triangles() as ReturnType<NavMesh["triangles"]>;
  }

  /** Lines to draw, with six coordinates for each. */
  wireframe(): Record<"walls" | "portals" | "links", Float64Array> {
    return this.raw.wireframe() as ReturnType<NavMesh["wireframe"]>;
  }

  /** The shortest path between two points, which snap to the nearest ground. A `Search` makes no garbage. */
  path(from: Point, to: Point, options?: PathOptions): Path {
    return this.raw.path(from, to, options) as Path;
  }

  /** The nearest point of the mesh. */
  nearest(point: Point, maxDistance = Infinity, filter?: Filter): Triple | undefined {
    return this.raw.nearest(point, maxDistance, filter) as Triple | undefined;
  }

  /** The first ground at or straight under a point. */
  floorUnder(point: Point, maxDrop = Infinity): Triple | undefined {
    return this.raw.floor_under(point, maxDrop) as Triple | undefined;
  }

  /** The first point of the mesh on a ray through space, as for a click. */
  pick(origin: Point, direction: Point, maxDistance = Infinity): Triple | undefined {
    return this.raw.pick(origin, direction, maxDistance) as Triple | undefined;
  }

  /** The nearest wall on a point's storey. */
  nearestWall(point: Point, maxDistance = Infinity, filter?: Filter): Wall | undefined {
    return this.raw.nearest_wall(point, maxDistance, filter) as Wall | undefined;
  }

  /** Goes straight along the ground toward a target, as far as the first wall. */
  ray(from: Point, to: Point, filter?: Filter): RayEnd | undefined {
    return this.raw.ray(from, to, filter) as RayEnd | undefined;
  }

  /** Moves along the ground toward a target, sliding along walls, and gives where the move ends. */
  slide(from: Point, to: Point, filter?: Filter): Triple | undefined {
    return this.raw.slide(from, to, filter) as Triple | undefined;
  }

  /** Random points, uniform by area, with three coordinates for each. With no ground there are none. */
  sample(count: number, options?: SampleOptions): Float64Array {
    return this.raw.sample(count, options) as Float64Array;
  }
}

/** @internal */
export function rawMesh(mesh: NavMesh): Raw.NavMesh {
  if (!(mesh instanceof NavMesh)) throw new TypeError("mesh must be a NavMesh");
  return mesh.raw;
}
