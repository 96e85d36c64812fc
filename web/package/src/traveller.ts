// The orders that an agent and a group both take.

import type * as Raw from "../wasm/core.js";
import { wasm } from "./instance.js";
import { Search } from "./search.js";
import type { Goal } from "./shape.js";
import type { AnyPoint, Dimensions, Point } from "./values.js";

export type State = "idle" | "pending" | "moving" | "arrived" | "no_path";

/** How an order is carried out. */
export interface OrderOptions {
  /** Whether it is planned before all that are not urgent, as for one that the player has just given. Default: no. */
  urgent?: boolean;
  /** The direction to end up facing. Default: any. */
  facing?: AnyPoint;
}

/** An agent or a group. The order that it already has changes nothing, so a game may give one every frame. */
export abstract class Traveller<D extends Dimensions = 3> {
  readonly #crowd: { readonly raw: Raw.Crowd };
  /** @internal */
  readonly id: bigint;

  /** @internal */
  protected constructor(crowd: { readonly raw: Raw.Crowd }, id: bigint) {
    this.#crowd = crowd;
    this.id = id;
  }

  /** @internal Its crowd's. */
  get raw(): Raw.Crowd {
    return this.#crowd.raw;
  }

  /** @internal */
  protected abstract send(order: Raw.Order, options?: OrderOptions): void;

  goTo(goal: Goal, options?: OrderOptions): void {
    this.send(wasm().Order.to(this.raw.space, goal), options);
  }

  /** Sends it to whichever goal is the cheapest to reach. */
  goToNearest(goals: readonly Goal[], options?: OrderOptions): void {
    this.send(wasm().Order.any_of(this.raw.space, goals), options);
  }

  /** Sends it past each point in turn, to stop at the last. */
  goThrough(points: readonly Point<D>[], options?: OrderOptions): void {
    this.send(wasm().Order.through(this.raw.space, points), options);
  }

  /** Sends it to the start of a search's last path and along it, links included. */
  goAlong(search: Search<D>, options?: OrderOptions): void {
    if (!(search instanceof Search)) throw new TypeError("search must be a Search");
    this.send(wasm().Order.along(search.raw), options);
  }

  /** Sends it round some points without end: in a loop, or there and back. */
  patrol(points: readonly Point<D>[], options: OrderOptions & { backAndForth?: boolean } = {}): void {
    const { backAndForth = false, ...others } = options;
    this.send(wasm().Order.patrol(this.raw.space, points, backAndForth), others);
  }
}
