// Keeps the tiles loaded that are near some points.

import { type NavMesh, rawMesh } from "./mesh.js";
import type { StreamerSettings } from "./settings.js";
import { type Bytes, type Dimensions, type Point, type TileKey, toBytes } from "./values.js";

/** What an update of a `Streamer` has done. */
export interface Streamed {
  /** The nearest first. */
  loaded: TileKey[];
  unloaded: TileKey[];
  /** How many tiles within the radius are still not loaded. */
  missing: number;
}

/** Loads the tiles that are within a radius of some points, such as players, and unloads the others. It needs no freeing. */
export class Streamer {
  readonly #radius: number;
  readonly #settings: StreamerSettings | undefined;

  /** A mistake in these is reported by the update. */
  constructor(radius: number, settings?: StreamerSettings) {
    this.#radius = radius;
    this.#settings = settings;
  }

  /**
   * @param fetch Gives a tile's bytes, or nothing while they are on their way. It is then asked again by the next update.
   * It must not use `mesh`.
   */
  update<D extends Dimensions>(
    mesh: NavMesh<D>,
    points: readonly Point<D>[],
    fetch: (key: TileKey) => Bytes | null | undefined,
  ): Streamed {
    const fetchBytes = (key: TileKey): Uint8Array | undefined => {
      const bytes = fetch(key) ?? undefined;
      return bytes === undefined ? undefined : toBytes(bytes);
    };
    return rawMesh(mesh).stream(this.#radius, this.#settings, points, fetchBytes) as Streamed;
  }
}
