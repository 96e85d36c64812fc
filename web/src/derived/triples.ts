// Points in the level's own coordinates.

import type { Triple } from "waymesh/tools";

export function triples(coordinates: Float64Array): Triple[] {
  return Array.from(
    { length: coordinates.length / 3 },
    (_, number) => [...coordinates.subarray(3 * number, 3 * number + 3)] as Triple,
  );
}

export type Face = [Triple, Triple, Triple];

export function faces(coordinates: Float64Array): Face[] {
  const corners = triples(coordinates);
  return Array.from({ length: corners.length / 3 }, (_, number) => corners.slice(3 * number, 3 * number + 3) as Face);
}

/** Seen from along a direction, or with none its own. */
export function areaOf([a, b, c]: Face, from?: Triple): number {
  const [[ux, uy, uz], [vx, vy, vz]] = [difference(b, a), difference(c, a)];
  const normal: Triple = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  return (from ? dot(normal, from) : Math.hypot(...normal)) / 2;
}

export function difference(to: Triple, from: Triple): Triple {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

export function distance(one: Triple, other: Triple): number {
  return Math.hypot(...difference(one, other));
}

export function midpoint(one: Triple, other: Triple): Triple {
  return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2, (one[2] + other[2]) / 2];
}

/** A point that is well within a face. */
export function within([a, b, c]: Face): Triple {
  return midpoint(a, midpoint(b, c));
}

export function moved([x, y, z]: Triple, direction: Triple, length: number): Triple {
  return [x + length * direction[0], y + length * direction[1], z + length * direction[2]];
}

export function dot(one: Triple, other: Triple): number {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}
