// A flow field, sampled finely enough to be drawn.

import type { Field, Filter, Flow, LabelledTriangles, Triple } from "waymesh/tools";

import { areaOf, distance, faces, midpoint, within } from "./triples.js";

/** The ground that the field covers gets about so many arrows. */
const ARROWS = 450;

export interface Flows {
  /** Three for each triangle. */
  corners: Flow[];
  arrows: Flow[];
  /** Between arrows. */
  spacing: number;
}

interface Sample {
  point: Triple;
  flow: Flow | undefined;
}

type Corners = [Sample, Sample, Sample];

export function sampleFlows(
  { triangles, areaIds }: LabelledTriangles,
  field: Field,
  { costs = {} }: Filter,
  leastSpacing: number,
): Flows {
  const allowed = faces(triangles).filter((_, number) => costs[areaIds[number] ?? 0] !== Infinity);
  const reached = allowed.filter((face) => field.at(within(face)));
  const spacing = Math.max(leastSpacing, Math.sqrt(reached.reduce((sum, face) => sum + areaOf(face), 0) / ARROWS));
  const sample = (point: Triple): Sample => ({ point, flow: field.at(point) });
  const corners: Flow[] = [];
  const cover = (triangle: Corners): void => {
    const [a, b, c] = longestSideFirst(triangle);
    if (distance(a.point, b.point) > 0.6 * spacing) {
      const middle = sample(midpoint(a.point, b.point));
      cover([a, middle, c]);
      cover([middle, b, c]);
    } else if (a.flow && b.flow && c.flow) corners.push(a.flow, b.flow, c.flow);
  };
  for (const face of reached) cover(face.map(sample) as Corners);
  return { corners, arrows: onePerCell(corners, spacing), spacing };
}

function longestSideFirst([a, b, c]: Corners): Corners {
  const [ab, bc, ca] = [distance(a.point, b.point), distance(b.point, c.point), distance(c.point, a.point)];
  return ab >= bc && ab >= ca ? [a, b, c] : bc >= ca ? [b, c, a] : [c, a, b];
}

/** In each cube of a grid, the flow that is nearest to its middle. */
function onePerCell(flows: Flow[], side: number): Flow[] {
  const best = new Map<string, { flow: Flow; miss: number }>();
  for (const flow of flows) {
    const middle = flow.point.map((coordinate) => side * Math.round(coordinate / side)) as Triple;
    const [key, miss] = [String(middle), distance(flow.point, middle)];
    if (miss < (best.get(key)?.miss ?? Infinity)) best.set(key, { flow, miss });
  }
  return [...best.values()].map(({ flow }) => flow);
}
