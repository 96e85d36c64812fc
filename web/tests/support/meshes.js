// The small meshes that the package's tests share.

import assert from "node:assert/strict";

import { Edit, Level, NavMesh, Volume } from "waymesh";

export const [WEST, EAST] = [
  [2, 0, 10],
  [18, 0, 10],
];
export const ring = (low, high) => [
  [low, 0, low],
  [high, 0, low],
  [high, 0, high],
  [low, 0, high],
];
export const square = () => NavMesh.draw([{ outline: ring(0, 20), holes: [ring(8, 12)] }]);
export const ROUND_THE_HOLE = 4 + 2 * Math.hypot(6, 2);
export const wall = Edit.obstacle("wall", Volume.box([4, -1, -1], [5, 2, 21]));
export const near = (one, other, slack = 1e-3) => assert.ok(Math.abs(one - other) < slack, `${one} is not ${other}`);

export function yard() {
  const level = new Level();
  level.add([0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0], [0, 1, 2, 0, 2, 3]);
  level.addBox([8, 0, 8], [12, 3, 12], { name: "crate", blocks: true });
  return level;
}

export function assertMistakes(mistakes) {
  for (const [mistake, name, message] of mistakes) assert.throws(mistake, { name, message }, String(mistake));
}

/** Steps a crowd for so many seconds, and gives all its events. */
export function walk(crowd, seconds) {
  return Array.from({ length: 30 * seconds }, () => crowd.step(1 / 30)).flat();
}
