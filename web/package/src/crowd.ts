// Agents that walk on a mesh and keep apart.

import type * as Raw from "../wasm/core.js";
import { Agent, type State } from "./agent.js";
import { type NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import { copyOut, wasm } from "./runtime.js";
import type { AgentSettings } from "./settings.js";
import { type Bytes, type Point, toBytes, type Triple } from "./values.js";

type Happening<Other> =
  | { type: "became"; state: State }
  | { type: "patrolled"; point: number }
  | { type: "blocked"; by: Other }
  | {
      type: "queued_at_link" | "reached_link" | "left_link";
      link: { id: number; kind: number; from: Triple; to: Triple };
    };

/** What happened to an agent in a step. */
export type CrowdEvent = Happening<Agent | undefined> & { agent: Agent };

/** Agents that walk on a mesh and keep apart. They plan again when the mesh is edited. */
export class Crowd extends Owned {
  /** What it walks on. Another mesh with the same up direction may take its place. */
  mesh: NavMesh;
  readonly #agents = new Map<bigint, Agent>();

  constructor(mesh: NavMesh) {
    super(new (wasm().Crowd)(rawMesh(mesh)));
    this.mesh = mesh;
  }

  /** Reads what `toBytes` wrote. The mesh must be as it was at the last step. */
  static fromBytes(bytes: Bytes, mesh: NavMesh): Crowd {
    const crowd = new Crowd(mesh);
    crowd.raw.restore(toBytes(bytes), mesh.raw);
    for (const id of crowd.raw.ids()) crowd.#enrol(id);
    return crowd;
  }

  /** @internal */
  get raw(): Raw.Crowd {
    return this.held("Crowd") as Raw.Crowd;
  }

  /** @internal */
  forget(id: bigint): void {
    this.#agents.delete(id);
  }

  /** All of its state, from which it goes on to the same last bit. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** How many steps of search each step may spend on planning. Default: 10,000. */
  setBudget(steps: number): void {
    this.raw.set_budget(steps);
  }

  /** Adds an idle agent, on the ground nearest to a point. */
  add(position: Point, settings?: AgentSettings): Agent {
    return this.#enrol(this.raw.add(position, settings));
  }

  /** Adds a cylinder that agents only avoid, such as the player. Move it with `setPosition`. */
  addBody(position: Point, radius = 0.4, height = 1.8): Agent {
    return this.#enrol(this.raw.add_body(position, radius, height));
  }

  /** Moves every agent on, and tells what happened. */
  step(seconds: number): CrowdEvent[] {
    const events = this.raw.step(rawMesh(this.mesh), seconds) as (Happening<bigint> & { agent: bigint })[];
    return events.flatMap((event): CrowdEvent[] => {
      const agent = this.#agents.get(event.agent);
      if (!agent) return [];
      return [event.type === "blocked" ? { ...event, agent, by: this.#agents.get(event.by) } : { ...event, agent }];
    });
  }

  /** Every agent and body. Until one is removed, they are in the order in which they were added. */
  get agents(): Agent[] {
    return Array.from(this.raw.ids()).flatMap((id) => this.#agents.get(id) ?? []);
  }

  /** Writes three coordinates for each of `agents` into `out`, with no garbage, and gives their number. */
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
    copyOut(this.raw.lay_out(vector), 3 * this.#agents.size, out);
    return this.#agents.size;
  }

  #enrol(id: bigint): Agent {
    const agent = new Agent(this, id);
    this.#agents.set(id, agent);
    return agent;
  }
}
