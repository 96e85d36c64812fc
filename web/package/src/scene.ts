// What the helpers for three.js and Babylon.js share.

import type { PartSettings } from "./settings.js";

/** Gives a mesh's settings, or `false` to leave it out. */
export type Settle<Mesh> = (mesh: Mesh) => Omit<PartSettings, "transform"> | false;

/** @internal The transform that does `inner` first. */
export function multiply(outer: ArrayLike<number>, inner: ArrayLike<number>): number[] {
  const term = (at: number, step: number): number =>
    (outer[(at % 4) + 4 * step] ?? NaN) * (inner[at - (at % 4) + step] ?? NaN);
  return Array.from({ length: 16 }, (_, at) => term(at, 0) + term(at, 1) + term(at, 2) + term(at, 3));
}

/** @internal Whether a matrix leaves anything to see. Games hide an instance with one of zeros, or a scale of 0. */
export function leavesArea(matrix: ArrayLike<number>): boolean {
  const at = (column: number, row: number): number => matrix[4 * (column % 3) + (row % 3)] ?? NaN;
  const minor = (column: number, row: number): number =>
    at(column, row) * at(column + 1, row + 1) - at(column, row + 1) * at(column + 1, row);
  return [0, 1, 2].some((column) => [0, 1, 2].some((row) => minor(column, row) !== 0));
}

/** @internal The first matrices in a buffer of them, each after which `world` is done. */
export function instances(world: ArrayLike<number>, buffer: Float32Array, count: number): number[][] {
  return Array.from({ length: count }, (_, at) => multiply(world, buffer.subarray(16 * at, 16 * at + 16)));
}
