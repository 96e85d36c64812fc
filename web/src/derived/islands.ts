// A mesh's islands, by size.

import type { LabelledTriangles, Triple } from "waymesh/tools";

import { areaOf, faces, within } from "./triples.js";

export interface Island {
  number: number;
  /** Seen from above. */
  area: number;
  /** Well within it, so that it is still on the island after a bake with other settings. */
  point: Triple;
}

/** The largest is the first. */
export function islandsOf({ triangles, islands }: LabelledTriangles, up: Triple): Island[] {
  const found = new Map<number, Island & { largest: number }>();
  for (const [place, face] of faces(triangles).entries()) {
    const [number, area] = [islands[place] ?? 0, areaOf(face, up)];
    const island = found.get(number) ?? { number, area: 0, point: face[0], largest: 0 };
    if (area > island.largest) [island.largest, island.point] = [area, within(face)];
    island.area += area;
    found.set(number, island);
  }
  return [...found.values()].sort((one, other) => other.area - one.area);
}
