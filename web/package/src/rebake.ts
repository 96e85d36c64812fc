// A level that changes, and is baked again a tile at a time.

import type * as Raw from "../wasm/core.js";
import { wasm } from "./instance.js";
import { type Level, rawLevel, toTriangles } from "./level.js";
import { NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import type { BakeSettings, PartSettings } from "./settings.js";
import type { Point, TileKey } from "./values.js";

/** A copy of a level, sorted into tiles. After a change it bakes just those that are affected, to the bytes of a whole bake. */
export class TiledLevel extends Owned {
  /** It bakes nothing, and takes every tile to be up to date. The settings are those of the mesh's bake. */
  constructor(level: Level, settings?: BakeSettings) {
    super(new (wasm("waymesh").TiledLevel)(rawLevel(level), settings));
  }

  get #raw(): Raw.TiledLevel {
    return this.held("TiledLevel") as Raw.TiledLevel;
  }

  /** As for a `Level`. Give the part a name if it is to move or go. */
  add(positions: ArrayLike<number>, indices?: ArrayLike<number>, settings?: PartSettings): void {
    this.#raw.add(...toTriangles(positions, indices), settings);
  }

  /** As for a `Level`. */
  addBox(low: Point, high: Point, settings?: PartSettings): void {
    this.#raw.add_box(low, high, settings);
  }

  /** Adds all of another level, with its names. */
  addLevel(level: Level): void {
    this.#raw.add_level(rawLevel(level));
  }

  /** Removes everything of a name. */
  remove(name: string): void {
    this.#raw.remove(name);
  }

  /** Moves everything of a name from where it is now, by a matrix of 16 numbers. */
  transform(name: string, matrix: ArrayLike<number>): void {
    this.#raw.transform(name, matrix);
  }

  /** The names of its parts, sorted. */
  get names(): string[] {
    return this.#raw.names() as string[];
  }

  /** The tiles that may have ground. */
  tiles(): TileKey[] {
    return this.#raw.tiles() as TileKey[];
  }

  /** The tiles that have changed since the last update. */
  outdatedTiles(): TileKey[] {
    return this.#raw.outdated_tiles() as TileKey[];
  }

  /** Bakes one tile of the level as it is now, for `NavMesh.loadTiles` or a `Streamer`. */
  bakeTile(key: TileKey): Uint8Array<ArrayBuffer> {
    return this.#raw.bake_tile(key) as Uint8Array<ArrayBuffer>;
  }

  /** A mesh in which every tile of the level is unloaded. */
  unloadedMesh(): NavMesh {
    return new NavMesh(this.#raw.unloaded_mesh());
  }

  /**
   * Bakes the outdated tiles into the mesh of this level, which keeps its edits. Unloaded tiles stay so.
   * @returns The new tiles, for a store or for the mesh of another thread.
   */
  update(mesh: NavMesh): { key: TileKey; bytes: Uint8Array<ArrayBuffer> }[] {
    return this.#raw.update(rawMesh(mesh)) as ReturnType<TiledLevel["update"]>;
  }
}
