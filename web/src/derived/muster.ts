// Finds places for a crowd to stand round a point.

import { Field, type Filter, type NavMesh, type Triple } from "waymesh/tools";

import { distance, triples } from "./triples.js";

/** So many random points for each place leave few gaps. */
const TRIES = 16;

/** The places that are the shortest walks from the point and keep a spacing. A small island may have too few. */
export function muster(mesh: NavMesh, center: Triple, count: number, spacing: number, filter: Filter): Triple[] {
  const { low, high } = mesh.summary().bounds ?? { low: center, high: center };
  const span = distance(low, high);
  const avoided = Object.entries(filter.costs ?? {}).filter(([, cost]) => cost === Infinity);
  const lengths = { costs: Object.fromEntries(avoided) };
  let places: Triple[] = [];
  for (let radius = spacing * Math.sqrt(count); places.length < count && radius < Infinity; radius *= 2) {
    // What is near in a straight line may be behind a wall, so it waits until nothing else is left.
    const field = Field.of(mesh, [center], { filter: lengths, maxCost: radius > span ? undefined : radius });
    const points = triples(mesh.sample(TRIES * count, { reachableFrom: center, within: { center, radius } }));
    const walks = points.flatMap((point) => field.at(point) ?? []).sort((one, other) => one.cost - other.cost);
    field.free();
    places = spaced([center, ...walks.map(({ point }) => point)], spacing).slice(0, count);
    if (radius > span) break;
  }
  return places;
}

/** Each point that keeps the spacing from all that were kept before it. */
function spaced(points: Triple[], spacing: number): Triple[] {
  const cells = new Map<string, Triple[]>();
  return points.filter((point) => {
    const cell = point.map((coordinate) => Math.floor(coordinate / spacing));
    if (cells.get(String(cell))?.some((other) => distance(point, other) < spacing)) return false;
    for (let number = 0; number < 27; number++) {
      const key = String(cell.map((index, axis) => index - 1 + (Math.floor(number / 3 ** axis) % 3)));
      cells.set(key, [...(cells.get(key) ?? []), point]);
    }
    return true;
  });
}
