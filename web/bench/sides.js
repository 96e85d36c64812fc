// The same work by Waymesh and by recast-navigation, with RecastDemo's agent and cells.

import * as recast from "recast-navigation";
import { generateSoloNavMesh, generateTiledNavMesh } from "recast-navigation/generators";
import { Crowd, Level, Search } from "waymesh";

/** @import { NavMesh, Triple } from "waymesh" */
/** @import { Soup } from "./scenes.js" */
/** @typedef {{ from: Triple, to: Triple }} Trip */

const STEPS = 120;
const STEP_SECONDS = 1 / 30;
const WALKER = { radius: 0.5, height: 2, speed: 3.5, acceleration: 8 };

/** @param {Soup} soup */
export function ourBake({ positions, indices }) {
  const level = new Level();
  level.add(positions, indices);
  const mesh = level.bake(
    { radius: 0.6, height: 2, climb: 0.9, cell: 0.3, cellHeight: 0.2 },
    { onWarning: () => undefined },
  );
  level.free();
  return mesh;
}

/**
 * @param {Soup} soup
 * @param {number} tileSize In cells. 0 is one tile.
 */
export function theirBake({ positions, indices }, tileSize) {
  const cells = {
    cs: 0.3,
    ch: 0.2,
    walkableRadius: 2,
    walkableHeight: 10,
    walkableClimb: 4,
    walkableSlopeAngle: 45,
    maxEdgeLen: 40,
  };
  const { navMesh } = tileSize
    ? generateTiledNavMesh(positions, indices, { ...cells, tileSize })
    : generateSoloNavMesh(positions, indices, cells);
  if (!navMesh) throw new Error("recast-navigation made no mesh");
  return navMesh;
}

/**
 * The milliseconds of all the paths, as corners.
 * @param {NavMesh} mesh
 * @param {Trip[]} trips
 */
export function ourPaths(mesh, trips) {
  const [search, out] = [new Search({ draping: false }), new Float32Array(3 * 256)];
  const time = timePaths(trips, ({ from, to }) => search.find(mesh, from, to, out));
  search.free();
  return time;
}

/**
 * @param {recast.NavMesh} mesh
 * @param {Trip[]} trips
 */
export function theirPaths(mesh, trips) {
  const query = new recast.NavMeshQuery(mesh);
  const time = timePaths(trips, ({ from, to }) => query.computePath(vector(from), vector(to)).path.length);
  query.destroy();
  return time;
}

/**
 * @param {Trip[]} trips
 * @param {(trip: Trip) => number} countCorners
 */
function timePaths(trips, countCorners) {
  const started = performance.now();
  const found = trips.filter((trip) => countCorners(trip) > 1).length;
  const time = performance.now() - started;
  if (found < 0.9 * trips.length) throw new Error("many paths were not found");
  return time;
}

/**
 * The milliseconds of a mean step, with all planning.
 * @param {NavMesh} mesh
 * @param {Trip[]} trips
 */
export function ourStep(mesh, trips) {
  const crowd = new Crowd(mesh);
  crowd.setBudget(2 ** 32 - 1);
  const walkers = trips.map((trip) => ({ ...trip, agent: crowd.add(trip.from, WALKER) }));
  const time = meanStep(
    () => walkers.forEach(({ agent, to }) => agent.goTo(to)),
    () => crowd.step(STEP_SECONDS),
  );
  checkWalked(walkers.map(({ agent, from }) => distance(agent.position, from)));
  crowd.free();
  return time;
}

/**
 * @param {recast.NavMesh} mesh
 * @param {Trip[]} trips
 */
export function theirStep(mesh, trips) {
  const { radius, height, speed: maxSpeed, acceleration: maxAcceleration } = WALKER;
  const settings = {
    radius,
    height,
    maxSpeed,
    maxAcceleration,
    collisionQueryRange: 12 * radius,
    pathOptimizationRange: 30 * radius,
  };
  const crowd = new recast.Crowd(mesh, { maxAgents: trips.length, maxAgentRadius: radius });
  const walkers = trips.map((trip) => ({ ...trip, agent: crowd.addAgent(vector(trip.from), settings) }));
  const time = meanStep(
    () => walkers.forEach(({ agent, to }) => agent.requestMoveTarget(vector(to))),
    () => crowd.update(STEP_SECONDS),
  );
  checkWalked(walkers.map(({ agent, from }) => distance(Object.values(agent.position()), from)));
  crowd.destroy();
  return time;
}

/**
 * @param {() => void} send
 * @param {() => unknown} step
 */
function meanStep(send, step) {
  const started = performance.now();
  send();
  for (let count = 0; count < STEPS; count++) step();
  return (performance.now() - started) / STEPS;
}

/** @param {Triple} point */
function vector([x, y, z]) {
  return { x, y, z };
}

/** @param {number[]} distances */
function checkWalked(distances) {
  if (distances.filter((each) => each > 2).length < distances.length / 2) throw new Error("most agents did not walk");
}

/**
 * @param {number[]} one
 * @param {number[]} other
 */
export function distance(one, other) {
  return Math.hypot(...one.map((coordinate, axis) => coordinate - (other[axis] ?? NaN)));
}
