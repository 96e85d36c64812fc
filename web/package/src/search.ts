// Paths into the caller's own array.

import type * as Raw from "../wasm/core.js";
import { type NavMesh, type PathStatus, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import { copyOut, memory, wasm } from "./runtime.js";
import type { PathOptions } from "./settings.js";
import type { Point } from "./values.js";

/** Finds paths with no garbage, for a game's loop. It keeps its memory from one path to the next. */
export class Search extends Owned {
  constructor(options?: PathOptions) {
    super(new (wasm().Search)(options));
  }

  get #raw(): Raw.Search {
    return this.held("Search") as Raw.Search;
  }

  /**
   * Writes three coordinates for each point of a path into `out`, and gives the number of points: 0 if there is no path.
   * @throws {RangeError} If `out` is too short. The message says how long it must be.
   */
  find(mesh: NavMesh, from: Point, to: Point, out: Float32Array | Float64Array): number {
    const raw = this.#raw;
    const ends = raw.ends_offset();
    writePoint("from", from, ends);
    writePoint("to", to, ends + 3);
    const count = raw.find(rawMesh(mesh));
    if (count < 0) throw raw.error() as Error;
    copyOut(raw.points_offset(), 3 * count, out);
    return count;
  }

  /** Whether the last path reaches its goal. */
  get isComplete(): boolean {
    return this.#raw.is_complete();
  }

  /** How the last search ended. */
  get status(): PathStatus {
    return this.#raw.status() as PathStatus;
  }

  /** Of the last path, along its points. */
  get length(): number {
    return this.#raw.length();
  }
}

function writePoint(name: string, point: Point, offset: number): void {
  const given: unknown = point;
  if (typeof given !== "object" || given === null || !("x" in point || point.length === 3)) {
    throw new TypeError(`${name} must be a point: [x, y, z] or {x, y, z}`);
  }
  const all = memory();
  if ("x" in point) {
    all[offset] = point.x;
    all[offset + 1] = point.y;
    all[offset + 2] = point.z;
  } else {
    all.set(point, offset);
  }
}
