// One member of a crowd.

import type * as Raw from "../wasm/core.js";
import { wasm } from "./runtime.js";
import type { AgentSettings } from "./settings.js";
import type { Point, Triple } from "./values.js";

export type State = "idle" | "pending" | "moving" | "arrived" | "no_path";

interface Home {
  readonly raw: Raw.Crowd;
  forget(id: bigint): void;
}

/** An agent or a body of a crowd. It needs no freeing. Once it is removed, using it throws. */
export class Agent {
  readonly #home: Home;
  readonly #id: bigint;

  /** @internal */
  constructor(home: Home, id: bigint) {
    this.#home = home;
    this.#id = id;
  }

  get state(): State {
    return this.#home.raw.state(this.#id) as State;
  }

  /** Where its feet are. */
  get position(): Triple {
    return this.#home.raw.vector(this.#id, wasm().Vector.Position) as Triple;
  }

  /** In units a second, seen from above. */
  get velocity(): Triple {
    return this.#home.raw.vector(this.#id, wasm().Vector.Velocity) as Triple;
  }

  /** Level, with length 1. */
  get facing(): Triple {
    return this.#home.raw.vector(this.#id, wasm().Vector.Facing) as Triple;
  }

  /** Along its path. */
  get remainingDistance(): number {
    return this.#home.raw.remaining_distance(this.#id);
  }

  /** Three coordinates for each corner of its path that is still ahead. */
  corners(): Float64Array {
    return this.#home.raw.corners(this.#id) as Float64Array;
  }

  goTo(goal: Point): void {
    this.#home.raw.go_to(this.#id, goal);
  }

  /** Sends it round some points without end: in a loop, or there and back. */
  patrol(points: readonly Point[], { backAndForth = false } = {}): void {
    this.#home.raw.patrol(this.#id, points, backAndForth);
  }

  /** Sends it after another agent or a body. */
  follow(target: Agent): void {
    if (!(target instanceof Agent) || target.#home !== this.#home)
      throw new TypeError("target must be an agent of the same crowd");
    this.#home.raw.follow(this.#id, target.#id);
  }

  /** Makes it idle. */
  stop(): void {
    this.#home.raw.stop(this.#id);
  }

  /** Changes some of its settings. */
  configure(settings: AgentSettings): void {
    this.#home.raw.configure(this.#id, settings);
  }

  /** A paused agent keeps its path, and stands still whoever pushes. */
  setPaused(paused: boolean): void {
    this.#home.raw.set_paused(this.#id, paused);
  }

  /** Tells where the game has moved it. */
  setPosition(position: Point): void {
    this.#home.raw.set_position(this.#id, position);
  }

  /** Puts it somewhere else at once. */
  teleport(position: Point): void {
    this.#home.raw.teleport(this.#id, position);
  }

  /** Puts it at the far end of the link at which it waits. */
  finishLink(): void {
    this.#home.raw.finish_link(this.#id);
  }

  /** Takes it out of its crowd. */
  remove(): void {
    this.#home.raw.remove(this.#id);
    this.#home.forget(this.#id);
  }
}
