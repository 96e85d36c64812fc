// What the helpers for three.js and Babylon.js share.

import type { PartSettings } from "./level.js";

/** Gives a mesh's settings, or `false` to leave it out. */
export type Settle<Mesh> = (mesh: Mesh) => Omit<PartSettings, "transform"> | false;

/** @internal The transform that does `inner` first. */
export function multiply(outer: ArrayLike<number>, inner: ArrayLike<number>): number[] {
  const term = (at: number, step: number): number =>
    (outer[(at % 4) + 4 * step] ?? NaN) * (inner[at - (at % 4) + step] ?? NaN);
  return Array.from({ length: 16 }, (_, at) => term(at, 0) + term(at, 1) + term(at, 2) + term(at, 3));
}
