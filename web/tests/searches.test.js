// Goals, searches over several frames, fields, and what a mesh tells of its polygons and edits.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Analysis, Edit, Field, Goal, init, Reach, Search, Volume } from "waymesh/tools";

import { assertMistakes, EAST, near, ring, ROUND_THE_HOLE, square, wall, WEST, yard } from "./support/meshes.js";

await init();

test("a goal may be a shape, a range, or the nearest of several", () => {
  const mesh = square();
  near(mesh.path(WEST, Goal.segment([6, 0, 0], [6, 0, 20])).length, 4);
  near(mesh.path([1, 0, 3], Goal.polygon(ring(2, 4))).length, 1);
  near(mesh.path(WEST, Volume.box([5, -1, 0], [6, 1, 20])).length, 3);
  near(mesh.path(WEST, Goal.within([7, 0, 10], 2)).length, 3);
  near(mesh.path(WEST, { type: "box", x: 3, y: 0, z: 10 }).length, 1);
  const nearest = mesh.pathToNearest(WEST, [EAST, Goal.within([2, 0, 0], 1)]);
  assert.equal(nearest.goal, 1);
  near(nearest.length, 9);
  assert.equal(new Search().find(mesh, WEST, Goal.within([7, 0, 10], 2), new Float32Array(6)), 2);
});

test("a batch and a search over several frames find what a single call does", () => {
  const [mesh, options] = [square(), { margin: 1, arcs: true }];
  const whole = mesh.path(WEST, EAST, options);
  assert.ok(whole.length > ROUND_THE_HOLE + 0.5);
  assert.deepEqual(mesh.paths([[WEST, EAST]], options), [whole]);
  const search = new Search(options);
  search.begin(mesh, WEST, EAST);
  let frames = 1;
  while (!search.advance(1)) frames++;
  assert.ok(frames > 1);
  assert.deepEqual(search.path, whole);
});

test("a vehicle's path has a facing at each corner", () => {
  const path = square().path(WEST, EAST, { turnRadius: 1, facing: [0, 0, 1] });
  assert.equal(path.facings.length, path.corners.length);
  near(path.facings[2], 1);
});

test("polygons name their neighbours, and a corridor leads through them", () => {
  const mesh = square();
  const polygons = new Map(mesh.polygons().map((polygon) => [polygon.id, polygon]));
  near(
    [...polygons.values()].reduce((sum, polygon) => sum + polygon.area, 0),
    384,
  );
  const corridor = mesh.corridor(WEST, EAST);
  assert.deepEqual(corridor.polygons[0], polygons.get(mesh.polygonAt(WEST).id));
  assert.deepEqual(
    corridor.portals.map((edge) => edge.neighbor),
    corridor.polygons.slice(1).map(({ id }) => id),
  );
  assert.deepEqual(mesh.polygons({ low: [9, -1, 9], high: [11, 1, 11] }), []);
  assert.deepEqual([mesh.contains(WEST), mesh.contains([9, 0, 10]), mesh.contains([9, 0, 10], 1)], [true, false, true]);
});

test("a reach and an index heed a filter", () => {
  const [mesh, filter] = [square(), { costs: { 0: 2 } }];
  const reach = new Reach(mesh, WEST, 6, filter);
  near(reach.distanceTo([4, 0, 10]), 4);
  assert.equal(reach.distanceTo([6, 0, 10]), undefined);
  assert.ok(reach.polygons().some(({ distance }) => distance === 0));
  assert.ok(reach.sample(20).every((value, at) => Math.abs(value - WEST[at % 3]) <= 3.01));
  const indexed = mesh.withIndex(filter);
  indexed.setIndexBudget(0);
  indexed.edit(Edit.obstacle("post", Volume.cylinder([2, 0, 2], 1, 2)));
  assert.deepEqual([indexed.repairIndex(0), indexed.repairIndex(1e9)], [false, true]);
  near(indexed.path(WEST, EAST, { filter }).cost, 2 * ROUND_THE_HOLE);
  assert.ok(indexed.withoutIndex().toBytes().length < indexed.toBytes().length);
});

test("edits are listed, a wider mesh follows them, and a field takes their links", () => {
  const mesh = square();
  const [wider, field, edge] = [mesh.forRadius(0.5), Field.of(mesh, [EAST]), (x) => [1, 19].map((z) => [x, 0, z])];
  near(field.at(WEST).cost, ROUND_THE_HOLE);
  mesh.edit(wall);
  wider.follow(mesh);
  field.update(mesh);
  assert.deepEqual(
    [mesh.sameIsland(WEST, EAST), wider.sameIsland(WEST, EAST), field.at(WEST)],
    [false, false, undefined],
  );

  mesh.edit(Edit.linkEdges(7, edge(3), edge(6), { id: 9, arc: 2 }));
  assert.deepEqual(mesh.edits(), [
    { name: "wall", kind: "obstacle" },
    { name: 7, kind: "link" },
  ]);
  assert.deepEqual([mesh.has(7), mesh.has("7")], [true, false]);
  field.beginUpdate(mesh);
  assert.equal(field.isComplete, false);
  while (!field.advance(10));
  const { link, cost } = field.at(WEST);
  assert.deepEqual([link.id, link.arc, link.from[0], link.to[0]], [9, 2, 3, 6]);
  const { costs, next } = field.grid({ corner: [2, 1, 10], across: [8, 0, 0], down: [0, 0, 1], columns: 3, rows: 1 });
  assert.deepEqual([...costs].map(Math.round), [Math.round(cost), Infinity, 0]);
  assert.deepEqual([...next.subarray(3)], [NaN, NaN, NaN, ...EAST]);
});

test("an analysis answers for the game's mesh", () => {
  const level = yard();
  const mesh = level.bake();
  mesh.edit(wall);
  assert.equal(new Analysis(level).explain([4.5, 0, 2]), undefined);
  assert.equal(new Analysis(level, {}, mesh).explain([4.5, 0, 2]).reason, "obstacle");
});

test("a wrong goal, shape or object is an error", () => {
  const [mesh, search, out] = [square(), new Search(), new Float32Array(30)];
  assertMistakes([
    [() => mesh.path(WEST, Goal.within(null, 1)), "TypeError", /to.goal must be a point/],
    [() => mesh.path(WEST, Goal.within(EAST, -1)), "WaymeshError", /range/],
    [() => mesh.path(WEST, EAST, { filter: { cost: {} } }), "TypeError", /options.filter.cost is not a setting/],
    [() => mesh.path(WEST, EAST, { max_distance: 1 }), "TypeError", /max_distance is not a setting/],
    [() => mesh.paths([[WEST]]), "TypeError", /pairs\[0\] must be a start and a goal/],
    [() => mesh.follow(mesh), "TypeError", /another mesh/],
    [() => mesh.edit(Edit.obstacle(1, Volume.circle(WEST, 1))), "TypeError", /height must be a number/],
    [() => search.find(mesh, ["2", 0, 0], EAST, out), "TypeError", /from must be a point/],
    [() => search.find(mesh, WEST, { x: 1, y: 2 }, out), "TypeError", /to must be a point/],
    [() => Field.of(null, [EAST]), "TypeError", /must be a NavMesh/],
    [() => Field.of(mesh, [EAST]).grid({}), "TypeError", /layout.across must be a point/],
    [
      () => Field.of(mesh, [EAST]).grid({ corner: WEST, across: WEST, down: WEST, columns: 1e5, rows: 1e5 }),
      "WaymeshError",
      /./,
    ],
  ]);
  near(mesh.path(WEST, EAST).length, ROUND_THE_HOLE);
});
