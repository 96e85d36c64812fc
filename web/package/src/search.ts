// Paths into the caller's own array, and over several frames.

import type * as Raw from "../wasm/core.js";
import { copyOut, memory, wasm } from "./instance.js";
import { type NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import type { Path, PathStatus } from "./results.js";
import type { PathOptions } from "./settings.js";
import type { Goal } from "./shape.js";
import type { Dimensions, Point } from "./values.js";

/** Finds paths for a game's loop. It keeps its memory from one path to the next. For a 2D mesh, make a `Search<2>`. */
export class Search<D extends Dimensions = 3> extends Owned {
  constructor(options?: PathOptions) {
    super(new (wasm().Search)(options));
  }

  /** @internal */
  get raw(): Raw.Search {
    return this.held("Search") as Raw.Search;
  }

  /**
   * Writes the coordinates of a path's points into `out`, and gives the number of points: 0 if there is no path. If the
   * goal is a point, this makes no garbage.
   * @throws {RangeError} If `out` is too short. The message says how long it must be.
   */
  find(mesh: NavMesh<D>, from: Point<D>, to: Goal, out: Float32Array | Float64Array): number {
    const raw = this.raw;
    const ground = rawMesh(mesh);
    const ends = raw.ends_offset();
    if (!writePoint(from, mesh.dimensions, ends) || !writePoint(to, mesh.dimensions, ends + 3)) {
      raw.find_goal(ground, from, to);
    } else if (!raw.find(ground)) {
      throw raw.error() as Error;
    }
    const count = raw.point_count();
    copyOut(raw.lay_out(), mesh.dimensions * count, out);
    return count;
  }

  /** Starts a search that `advance` carries on. It keeps the mesh as it is now. */
  begin(mesh: NavMesh<D>, from: Point<D>, to: Goal): void {
    this.raw.begin(rawMesh(mesh), from, to);
  }

  /** Searches on for about so many steps, of which a millisecond has some thousands. Once this gives `true`, `path` is new. */
  advance(steps: number): boolean {
    return this.raw.advance(steps);
  }

  /** All of the last path. */
  get path(): Path<D> {
    return this.raw.path() as Path<D>;
  }

  /** Whether the last path reaches its goal. */
  get isComplete(): boolean {
    return this.raw.is_complete();
  }

  /** How the last search ended. */
  get status(): PathStatus {
    return this.raw.status() as PathStatus;
  }

  /** Of the last path, along its points. */
  get length(): number {
    return this.raw.length();
  }
}

/** Writes three coordinates into memory, and tells whether the value is a point. */
function writePoint(value: unknown, dimensions: Dimensions, offset: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  const all = memory();
  all[offset + 2] = 0;
  const list = value as ArrayLike<unknown>;
  if (list.length === dimensions) {
    for (let axis = 0; axis < dimensions; axis++) if (typeof list[axis] !== "number") return false;
    all.set(list as ArrayLike<number>, offset);
    return true;
  }
  const { x, y, z } = value as Record<string, unknown>;
  if (typeof x !== "number" || typeof y !== "number") return false;
  all[offset] = x;
  all[offset + 1] = y;
  if (dimensions === 3 && typeof z === "number") all[offset + 2] = z;
  return dimensions === 2 || typeof z === "number";
}
