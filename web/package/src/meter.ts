// Measures how many agents pass a line.

import type * as Raw from "../wasm/core.js";
import { Crowd } from "./crowd.js";
import { wasm } from "./instance.js";
import { Owned } from "./owned.js";
import type { Dimensions, Point } from "./values.js";

/** Notes when each agent of a crowd first crosses the line between two points of the ground, in either direction. */
export class FlowMeter<D extends Dimensions = 3> extends Owned {
  readonly #crowd: Crowd<D>;

  constructor(crowd: Crowd<D>, from: Point<NoInfer<D>>, to: Point<NoInfer<D>>) {
    if (!(crowd instanceof Crowd)) throw new TypeError("crowd must be a Crowd");
    super(new (wasm().FlowMeter)(crowd.raw, from, to));
    this.#crowd = crowd;
  }

  get #raw(): Raw.FlowMeter {
    return this.held("FlowMeter") as Raw.FlowMeter;
  }

  /** Looks at the crowd after a step of so many seconds. */
  record(seconds: number): void {
    this.#raw.record(this.#crowd.raw, seconds);
  }

  /** The second at which each has crossed, in order. */
  crossings(): Float64Array {
    return this.#raw.crossings();
  }

  /** Agents a second, over the middle four fifths of those who have crossed. `undefined` until there are enough. */
  get flow(): number | undefined {
    return this.#raw.flow();
  }

  /** The same for each unit of the line's length. */
  get specificFlow(): number | undefined {
    return this.#raw.specific_flow();
  }
}
