// What the tools share: the mesh, and the obstacles and links that were put on it.

import { Edit, type NavMesh, type Triple, Volume } from "waymesh";

import { fail } from "./messages.js";
import type { Settings } from "./settings.js";

export interface Obstacle {
  name: string;
  base: Triple;
  radius: number;
  height: number;
}

export interface Link {
  name: string;
  from: Triple;
  to: Triple;
  oneWay: boolean;
}

export class World {
  /** With the edits. */
  mesh: NavMesh | undefined;
  /** A mesh from a file has none, and no level either. */
  settings: Settings | undefined;
  /** Of the agent. It sizes markers and new things. */
  size = { radius: 0.4, height: 1.8 };
  obstacles: Obstacle[] = [];
  links: Link[] = [];
  #baked: NavMesh | undefined;
  #made = 0;
  readonly #listeners: (() => void)[] = [];

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  newName(kind: string): string {
    return `${kind} ${String(++this.#made)}`;
  }

  clear(): void {
    [this.obstacles, this.links, this.#made, this.settings] = [[], [], 0, undefined];
    this.setMesh(undefined);
  }

  setMesh(baked: NavMesh | undefined): void {
    this.#baked?.free();
    this.#baked = baked;
    this.applyEdits();
  }

  /** Makes the mesh anew from the baked one. Links go first, so that an obstacle on an end only puts one to sleep. */
  applyEdits(): void {
    const before = this.mesh;
    this.mesh = this.#baked?.copy();
    this.links = this.links.filter(({ name, from, to, oneWay }) =>
      this.#takes(Edit.link(name, from, to, { oneWay }), name),
    );
    this.obstacles = this.obstacles.filter(({ name, base, radius, height }) =>
      this.#takes(Edit.obstacle(name, Volume.cylinder(base, radius, height)), name),
    );
    for (const listener of this.#listeners) listener();
    before?.free();
  }

  #takes(edit: Edit, name: string): boolean {
    try {
      this.mesh?.edit(edit);
      return true;
    } catch (error) {
      fail(error, `Removed ${name}`);
      return false;
    }
  }
}
