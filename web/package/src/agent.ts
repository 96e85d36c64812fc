// The members of a crowd, and its groups. Each names the other, so they share a file.

import type * as Raw from "../wasm/core.js";
import { Field } from "./field.js";
import type { Formation } from "./formation.js";
import { wasm } from "./instance.js";
import type { Crossing } from "./results.js";
import type { AgentSettings } from "./settings.js";
import { type OrderOptions, type State, Traveller } from "./traveller.js";
import type { Dimensions, Point, Vector } from "./values.js";

/** @internal A crowd, as its agents and groups know it. */
export interface Home<D extends Dimensions> {
  readonly raw: Raw.Crowd;
  readonly agentsById: Map<bigint, Agent<D>>;
  readonly groupsById: Map<bigint, Group<D>>;
}

interface Details<D extends Dimensions> {
  destination: Vector<D> | undefined;
  link: Crossing<D> | undefined;
  blocker: bigint | undefined;
  group: bigint | undefined;
  radius: number;
  isPaused: boolean;
  isBody: boolean;
}

function idIn<D extends Dimensions>(home: Home<D>, name: string, agent: Agent<D>): bigint {
  if (!(agent instanceof Agent) || agent.raw !== home.raw)
    throw new TypeError(`${name} must be an agent of the same crowd`);
  return agent.id;
}

/** An agent or a body of a crowd. It needs no freeing. Once it is removed, using it throws. */
export class Agent<D extends Dimensions = 3> extends Traveller<D> {
  readonly #home: Home<D>;

  /** @internal */
  constructor(home: Home<D>, id: bigint) {
    super(home, id);
    this.#home = home;
  }

  /** @internal */
  protected send(order: Raw.Order, options?: OrderOptions): void {
    this.raw.send(this.id, order, options);
  }

  get #details(): Details<D> {
    return this.raw.details(this.id) as Details<D>;
  }

  get state(): State {
    return this.raw.state(this.id) as State;
  }

  /** Where its feet are. */
  get position(): Vector<D> {
    return this.raw.vector(this.id, wasm().Vector.Position) as Vector<D>;
  }

  /** In units a second, seen from above. */
  get velocity(): Vector<D> {
    return this.raw.vector(this.id, wasm().Vector.Velocity) as Vector<D>;
  }

  /** Level, with length 1. */
  get facing(): Vector<D> {
    return this.raw.vector(this.id, wasm().Vector.Facing) as Vector<D>;
  }

  /** Along its path. */
  get remainingDistance(): number {
    return this.raw.remaining_distance(this.id);
  }

  /** The corners of its path that are still ahead. */
  corners(): Float64Array {
    return this.raw.corners(this.id) as Float64Array;
  }

  /** The point that it is going to or has arrived at. Of a shape or several goals, it is where its path ends. */
  get destination(): Vector<D> | undefined {
    return this.#details.destination;
  }

  /** The link that it is on, or waits at. */
  get link(): Crossing<D> | undefined {
    return this.#details.link;
  }

  /** The agent or body that it cannot get past. */
  get blocker(): Agent<D> | undefined {
    const { blocker } = this.#details;
    return blocker === undefined ? undefined : this.#home.agentsById.get(blocker);
  }

  /** It leaves this when it is stopped, or is given an order of its own. */
  get group(): Group<D> | undefined {
    const { group } = this.#details;
    return group === undefined ? undefined : this.#home.groupsById.get(group);
  }

  get radius(): number {
    return this.#details.radius;
  }

  get isPaused(): boolean {
    return this.#details.isPaused;
  }

  get isBody(): boolean {
    return this.#details.isBody;
  }

  /** Sends it after another agent or a body. */
  follow(target: Agent<D>, options?: OrderOptions): void {
    this.send(wasm().Order.after(idIn(this.#home, "target", target)), options);
  }

  /** Sends it to the goals of a field, by the way that the field shows, which takes no search. */
  followField(field: Field<D>): void {
    if (!(field instanceof Field)) throw new TypeError("field must be a Field");
    this.raw.set_field(this.id, field.raw);
  }

  /** Makes it idle. */
  stop(): void {
    this.raw.stop(this.id);
  }

  /** Changes some of its settings. */
  configure(settings: AgentSettings): void {
    this.raw.configure(this.id, settings);
  }

  /** A paused agent keeps its path, and stands still whoever pushes. */
  setPaused(paused: boolean): void {
    this.raw.set_paused(this.id, paused);
  }

  /** Turns it at once. */
  setFacing(direction: Point<D>): void {
    this.raw.set_facing(this.id, direction);
  }

  /** Tells where the game has moved it. */
  setPosition(position: Point<D>): void {
    this.raw.set_position(this.id, position);
  }

  /** Puts it somewhere else at once. */
  teleport(position: Point<D>): void {
    this.raw.teleport(this.id, position);
  }

  /** Puts it at the far end of the link at which it waits. */
  finishLink(): void {
    this.raw.finish_link(this.id);
  }

  /** Takes it out of its crowd. */
  remove(): void {
    this.raw.remove(this.id);
    this.#home.agentsById.delete(this.id);
  }
}

type View<D extends Dimensions> = Pick<Group<D>, "state" | "position" | "facing" | "destination"> & {
  members: bigint[];
  corners: Float64Array;
};

/** Agents that move in a formation, with one search for all. It needs no freeing. Once it is removed, using it throws. */
export class Group<D extends Dimensions = 3> extends Traveller<D> {
  readonly #home: Home<D>;

  /** @internal */
  constructor(home: Home<D>, id: bigint) {
    super(home, id);
    this.#home = home;
  }

  /** @internal */
  protected send(order: Raw.Order, options?: OrderOptions): void {
    this.raw.send_group(this.id, order, options);
  }

  get #view(): View<D> {
    return this.raw.group(this.id) as View<D>;
  }

  /** It has arrived when none of its members is on its way any more, but for the paused. */
  get state(): State {
    return this.#view.state;
  }

  /** In the order in which they joined. */
  get members(): Agent<D>[] {
    return this.#view.members.flatMap((id) => this.#home.agentsById.get(id) ?? []);
  }

  /** Where its formation's middle is, on the way to its destination. */
  get position(): Vector<D> | undefined {
    return this.#view.position;
  }

  /** Of its formation: level, with length 1. */
  get facing(): Vector<D> {
    return this.#view.facing;
  }

  /** As for an agent. */
  get destination(): Vector<D> | undefined {
    return this.#view.destination;
  }

  /** The corners of its path that are still ahead of its middle. */
  corners(): Float64Array {
    return this.#view.corners;
  }

  /** Makes agents its members, in place of their destinations or groups. */
  add(...agents: Agent<D>[]): void {
    for (const id of agents.map((agent) => idIn(this.#home, "a member", agent))) this.raw.join_group(id, this.id);
  }

  /** It takes that up at once, wherever it is. */
  setFormation(formation: Formation): void {
    this.raw.set_formation(this.id, formation);
  }

  /** Sends it after an agent or a body. */
  follow(target: Agent<D>, options?: OrderOptions): void {
    this.send(wasm().Order.after(idIn(this.#home, "target", target)), options);
  }

  /** Makes it and its members idle. They stay its members. */
  stop(): void {
    this.raw.stop_group(this.id);
  }

  /** Takes it out of its crowd. Its members stay there, and become idle. */
  remove(): void {
    this.raw.remove_group(this.id);
    this.#home.groupsById.delete(this.id);
  }
}
