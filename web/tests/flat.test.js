// Meshes in 2D, whose points have two numbers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Edit, Field, Grid, init, NavMesh, Search, Volume } from "waymesh";

import { assertMistakes, near, ring, ROUND_THE_HOLE, square, walk } from "./support/meshes.js";

await init();

const flatRing = (low, high) => ring(low, high).map(([x, , y]) => [x, y]);
const room = (radius) => NavMesh.fromOutlines([flatRing(0, 20)], { holes: [flatRing(8, 12)], radius });
const [WEST, EAST] = [2, 18].map((x) => [x, 10]);

test("points go in and come out as two numbers", () => {
  const [mesh, out] = [room(), new Float64Array(8)];
  const path = mesh.path({ x: 2, y: 10 }, new Float32Array(EAST));
  near(path.length, ROUND_THE_HOLE);
  assert.equal(new Search().find(mesh, WEST, { x: 18, y: 10, z: 5 }, out), 4);
  assert.deepEqual(out, path.points);
  assert.deepEqual(
    [mesh.nearest([9, 10]), mesh.ray(WEST, EAST).point],
    [
      [8, 10],
      [8, 10],
    ],
  );
  assert.deepEqual(mesh.summary().bounds, { low: [0, 0], high: [20, 20] });
  assert.equal(mesh.sample(5).length, 10);
  assert.equal(mesh.polygons({ low: [0, 0], high: [1, 1] })[0].center.length, 2);
  assert.deepEqual(Field.of(mesh, [EAST]).at([15, 10]).next, EAST);
  const car = new Search({ turnRadius: 1, facing: [0, 1] });
  car.find(mesh, WEST, EAST, new Float32Array(999));
  near(car.path.facings[1], 1);
});

test("obstacles keep the radius, and a crowd walks round them", () => {
  const mesh = room(0.5);
  mesh.edit(Edit.obstacle(1, Volume.circle([4, 4], 1)), Edit.obstacle(2, Volume.box([15, 5], [14, 15])));
  near(mesh.nearest([4, 4.1])[1], 5.5, 0.1);
  near(mesh.nearest([14.1, 10])[0], 13.5, 0.01);
  near(mesh.path([1, 18], Volume.circle([6, 18], 2)).length, 3, 0.1);
  near(mesh.path([1, 18], Volume.box([5, 17], [6, 19])).length, 4);
  const [crowd, out] = [new Crowd(mesh), new Float64Array(2)];
  const agent = crowd.add(WEST, { speed: 4 });
  agent.goTo(EAST);
  walk(crowd, 15);
  crowd.positions(out);
  assert.deepEqual([agent.state, [...out], agent.position.map(Math.round)], ["arrived", agent.position, EAST]);
});

test("a tilemap keeps its costs", () => {
  const { mesh, costs, filter } = new Grid(3, 2, [1, 5, 1, Infinity, Infinity, Infinity]).toTilemap({
    cellSize: 10,
    radius: 1,
  });
  assert.deepEqual(costs, [1, 5]);
  near(mesh.path([5, 5], [25, 5], { filter }).cost, 60, 0.1);
  near(mesh.nearest([5, 15])[1], 9, 0.01);
});

test("a saved mesh opens in 2D again, and the two kinds are never mixed up", () => {
  const [flat, solid] = [NavMesh.fromBytes(room().toBytes(), { dimensions: 2 }), square()];
  assert.deepEqual(flat.copy().path(WEST, EAST), room().path(WEST, EAST));
  assert.deepEqual(NavMesh.fromBytes(flat.toBytes()).nearest([9, 10, 0]), [8, 10, 0]);
  assertMistakes([
    [() => flat.path([2, 0, 10], EAST), "TypeError", /from must be a point: \[x, y\] or/],
    [() => solid.path(WEST, EAST), "TypeError", /from must be a point: \[x, y, z\]/],
    [() => new Search().find(solid, WEST, EAST, new Float32Array(30)), "TypeError", /from must be a point/],
    [() => new Search({ facing: [0, 1] }).begin(solid, [1, 0, 1], [2, 0, 2]), "TypeError", /facing must have/],
    [() => NavMesh.fromBytes(solid.toBytes(), { dimensions: 2 }), "WaymeshError", /not in 2D/],
    [() => NavMesh.fromBytes(flat.toBytes(), { dimensions: 4 }), "TypeError", /2 or 3/],
    [() => Object.assign(new Crowd(flat), { mesh: solid }).step(1), "WaymeshError", /2D/],
    [() => NavMesh.fromOutlines(flatRing(0, 1)), "TypeError", /outlines\[0\]\[0\] must be a point/],
  ]);
});
