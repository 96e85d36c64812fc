// Agents that walk on a mesh and keep apart.

import type * as Raw from "../wasm/core.js";
import { Agent, Group } from "./agent.js";
import { Formation } from "./formation.js";
import { copyOut, wasm } from "./instance.js";
import { type NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import type { Crossing } from "./results.js";
import type { AgentSettings } from "./settings.js";
import type { State } from "./traveller.js";
import { type Bytes, type Dimensions, type Point, toBytes } from "./values.js";

type Happening<D extends Dimensions, Other> =
  | { type: "became"; state: State }
  | { type: "patrolled"; point: number }
  | { type: "blocked"; by: Other }
  | { type: "queued_at_link" | "reached_link" | "left_link"; link: Crossing<D> };

/** What happened to an agent in a step. */
export type CrowdEvent<D extends Dimensions = 3> = Happening<D, Agent<D> | undefined> & { agent: Agent<D> };

/** The agents within an outline at one moment. */
export interface Density {
  count: number;
  /** For each square unit of the outline. */
  density: number;
  /** Their mean speed, or 0 with nobody there. */
  speed: number;
}

/** Agents that walk on a mesh and keep apart. They plan again when the mesh is edited. */
export class Crowd<D extends Dimensions = 3> extends Owned {
  /** What it walks on. Another mesh with the same up direction may take its place. */
  mesh: NavMesh<D>;
  /** @internal */
  readonly agentsById = new Map<bigint, Agent<D>>();
  /** @internal */
  readonly groupsById = new Map<bigint, Group<D>>();
  readonly #dimensions: D;

  constructor(mesh: NavMesh<D>) {
    super(new (wasm().Crowd)(rawMesh(mesh)));
    this.mesh = mesh;
    this.#dimensions = mesh.dimensions;
  }

  /** Reads what `toBytes` wrote. The mesh must be as it was at the last step. */
  static fromBytes<D extends Dimensions>(bytes: Bytes, mesh: NavMesh<D>): Crowd<D> {
    const crowd = new Crowd(mesh);
    crowd.raw.restore(toBytes(bytes), mesh.raw);
    for (const id of crowd.raw.ids()) crowd.#enrol(id);
    for (const id of crowd.raw.group_ids()) crowd.#enrolGroup(id);
    return crowd;
  }

  /** @internal */
  get raw(): Raw.Crowd {
    return this.held("Crowd") as Raw.Crowd;
  }

  /** All of its state, from which it goes on to the same last bit. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** How many steps of search each step may spend on planning. Default: 10,000. */
  setBudget(steps: number): void {
    this.raw.set_budget(steps);
  }

  /** Takes up the mesh as it is now, as a step would. That is for placing agents on ground that is new. */
  syncMesh(): void {
    this.raw.set_mesh(rawMesh(this.mesh));
  }

  /** Adds an idle agent, on the ground nearest to a point. */
  add(position: Point<D>, settings?: AgentSettings): Agent<D> {
    return this.#enrol(this.raw.add(position, settings));
  }

  /** Adds a cylinder that agents only avoid, such as the player. Move it with `setPosition`. */
  addBody(position: Point<D>, radius = 0.4, height = 1.8): Agent<D> {
    return this.#enrol(this.raw.add_body(position, radius, height));
  }

  /** Adds a group with nobody in it. */
  addGroup(formation = Formation.asTheyStand()): Group<D> {
    return this.#enrolGroup(this.raw.add_group(formation));
  }

  /** Moves every agent on, and tells what happened. */
  step(seconds: number): CrowdEvent<D>[] {
    const events = this.raw.step(rawMesh(this.mesh), seconds) as (Happening<D, bigint> & { agent: bigint })[];
    return events.flatMap((event): CrowdEvent<D>[] => {
      const agent = this.agentsById.get(event.agent);
      if (!agent) return [];
      return [event.type === "blocked" ? { ...event, agent, by: this.agentsById.get(event.by) } : { ...event, agent }];
    });
  }

  /** Every agent and body. Until one or a group is removed, they are in the order in which they were added. */
  get agents(): Agent<D>[] {
    return Array.from(this.raw.ids()).flatMap((id) => this.agentsById.get(id) ?? []);
  }

  get groups(): Group<D>[] {
    return Array.from(this.raw.group_ids()).flatMap((id) => this.groupsById.get(id) ?? []);
  }

  /** Counts the agents whose centres are within an outline on the ground, on that outline's storey. */
  density(outline: readonly Point<D>[]): Density {
    return this.raw.density(outline) as Density;
  }

  /** Writes the coordinates of each of `agents` into `out`, with no garbage, and gives their number. */
  positions(out: Float32Array | Float64Array): number {
    return this.#write(wasm().Vector.Position, out);
  }

  /** Like `positions`. */
  velocities(out: Float32Array | Float64Array): number {
    return this.#write(wasm().Vector.Velocity, out);
  }

  /** Like `positions`. */
  facings(out: Float32Array | Float64Array): number {
    return this.#write(wasm().Vector.Facing, out);
  }

  #write(vector: Raw.Vector, out: Float32Array | Float64Array): number {
    copyOut(this.raw.lay_out(vector), this.#dimensions * this.agentsById.size, out);
    return this.agentsById.size;
  }

  #enrol(id: bigint): Agent<D> {
    const agent = new Agent(this, id);
    this.agentsById.set(id, agent);
    return agent;
  }

  #enrolGroup(id: bigint): Group<D> {
    const group = new Group(this, id);
    this.groupsById.set(id, group);
    return group;
  }
}
