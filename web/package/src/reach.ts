// The ground within a walk.

import type * as Raw from "../wasm/core.js";
import { type NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import type { Polygon } from "./results.js";
import type { Filter } from "./settings.js";
import type { Dimensions, Point } from "./values.js";

/** The ground that can be walked to within a distance, or with a filter within a cost, as for showing a unit's moves. */
export class Reach<D extends Dimensions = 3> extends Owned {
  constructor(mesh: NavMesh<D>, from: Point<NoInfer<D>>, distance: number, filter?: Filter) {
    super(rawMesh(mesh).reach(from, distance, filter));
  }

  get #raw(): Raw.Reach {
    return this.held("Reach") as Raw.Reach;
  }

  /** Each polygon of which any part is in reach, with the distance to its nearest point. */
  polygons(): (Polygon<D> & { distance: number })[] {
    return this.#raw.polygons() as ReturnType<Reach<D>["polygons"]>;
  }

  /** The walking distance to a point, or `undefined` if it is out of reach. This takes no search. */
  distanceTo(point: Point<D>): number | undefined {
    return this.#raw.distance_to(point);
  }

  /** Random points of its ground, uniform by area. */
  sample(count: number, seed = 0): Float64Array {
    return this.#raw.sample(count, seed) as Float64Array;
  }
}
