// Measures the package beside recast-navigation, in one Node process: `npm run bench -- [CORPUS]`.

import * as recast from "recast-navigation";
import { init } from "waymesh";

import { corpusLevels, hills } from "./scenes.js";
import { distance, ourBake, ourPaths, ourStep, theirBake, theirPaths, theirStep } from "./sides.js";

/** @import { NavMesh, Triple } from "waymesh" */

const FEWEST_ROUNDS = 5;
const SHORTEST_MILLISECONDS = 4000;
const AGENTS = 1000;

await import("../package/build/sizes.js");
await Promise.all([init(), recast.init()]);
const levels = new Map([...(process.argv[2] ? corpusLevels(process.argv[2]) : []), ["hills", hills()]]);
for (const [name, soup] of levels) {
  const theirs = [0, 64].map((tile) =>
    timing(
      () => theirBake(soup, tile),
      (mesh) => mesh.destroy(),
    ),
  );
  race(`bake ${name}`, [
    timing(
      () => ourBake(soup),
      (mesh) => mesh.free(),
    ),
    ...theirs,
  ]);
}
for (const [name, soup] of [...levels].filter(([name]) => name === "undulating" || name === "hills")) {
  const [ours, theirs] = [ourBake(soup), theirBake(soup, 0)];
  const trips = tripsOn(ours);
  race(`${String(AGENTS)} paths on ${name}`, [() => ourPaths(ours, trips), () => theirPaths(theirs, trips)]);
  race(`step of ${String(AGENTS)} on ${name}`, [() => ourStep(ours, trips), () => theirStep(theirs, trips)]);
}

/**
 * Seeded starts, each with a goal 20 to 40 m away.
 * @param {NavMesh} mesh
 */
function tripsOn(mesh) {
  const trips = [];
  for (let seed = 0; trips.length < AGENTS; seed++) {
    const from = /** @type {Triple} */ ([...mesh.sample(1, { seed })]);
    const to = /** @type {Triple} */ ([
      ...mesh.sample(1, { seed: seed + 1e6, reachableFrom: from, within: { center: from, radius: 40 } }),
    ]);
    if (distance(from, to) > 20) trips.push({ from, to });
  }
  return trips;
}

/**
 * @template T
 * @param {() => T} work
 * @param {(product: T) => void} free It is not timed.
 */
function timing(work, free) {
  return () => {
    const started = performance.now();
    const product = work();
    const time = performance.now() - started;
    free(product);
    return time;
  };
}

/**
 * Contenders take turns, and each figure is a median. Ours is the first, and of the others the fastest counts.
 * @param {string} name
 * @param {(() => number)[]} contenders Each gives its milliseconds.
 */
function race(name, contenders) {
  /** @type {number[][]} */
  const rounds = [];
  for (
    const started = performance.now();
    rounds.length < FEWEST_ROUNDS || performance.now() < started + SHORTEST_MILLISECONDS;
  ) {
    rounds.push(contenders.map((run) => run()));
  }
  const median = (/** @type {number} */ side) =>
    rounds.map((times) => times[side] ?? NaN).sort((one, other) => one - other)[rounds.length >> 1] ?? NaN;
  const [ours = NaN, ...others] = contenders.map((_, side) => median(side));
  const theirs = Math.min(...others);
  console.log(
    `${name.padEnd(28)} ours ${ours.toFixed(2).padStart(8)} ms  theirs ${theirs.toFixed(2).padStart(8)} ms  ratio ${(theirs / ours).toFixed(2)}`,
  );
}
