// The package's calls, and what it does with mistakes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Crowd, Edit, Grid, init, Level, NavMesh, Search, Volume } from "waymesh";
import * as tools from "waymesh/tools";

import { assertMistakes, EAST, near, ring, ROUND_THE_HOLE, square, walk, wall, WEST, yard } from "./support/meshes.js";

assert.throws(() => new Level(), /await init/);
await init();

test("both bakes go round a crate, and straight on once it is skipped", () => {
  for (const method of ["hybrid", "voxel", "exact"]) {
    const level = yard();
    assert.ok(level.bake({ method, radius: 0.5 }).path(WEST, EAST).planLength > ROUND_THE_HOLE);
    level.skip("crate");
    near(level.bake({ method }).path(WEST, EAST).planLength, 16);
  }
});

test("a bake tells its progress and warnings, and stops at an exception", () => {
  const [level, shares, warnings] = [yard(), [], []];
  level.bake(
    { cell: 1, tileSize: 8 },
    { onProgress: (done, total) => shares.push(done / total), onWarning: (text) => warnings.push(text) },
  );
  assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
  assert.match(warnings.join(), /cell/);
  assert.throws(() => level.bake({}, { onProgress: () => assert.fail("enough") }), /enough/);
  assert.equal(level.triangleCount, 14);
});

test("a drawn mesh answers queries, and comes back from its bytes", () => {
  const mesh = NavMesh.fromBytes(square().toBytes().buffer);
  near(mesh.summary().area, 384);
  near(mesh.withIndex().path({ x: 2, y: 0, z: 10 }, new Float32Array(EAST)).length, ROUND_THE_HOLE);
  assert.deepEqual(mesh.nearest([9, 0, 10]), [8, 0, 10]);
  assert.equal(mesh.nearest([9, 0, 10], 0.5), undefined);
  assert.deepEqual(mesh.floorUnder([1, 5, 1]), [1, 0, 1]);
  assert.deepEqual(mesh.pick([0, 2, 1], [1, -1, 0]), [2, 0, 1]);
  assert.equal(mesh.nearestWall([7, 0, 10]).distance, 1);
  assert.deepEqual([mesh.ray(WEST, EAST).isClear, mesh.ray(WEST, EAST).point], [false, [8, 0, 10]]);
  near(mesh.slide([7, 0, 9], [9, 0, 11])[2], 11);
  assert.ok(
    mesh.sample(50, { within: { center: WEST, radius: 1 } }).every((value, at) => Math.abs(value - WEST[at % 3]) <= 1),
  );
  assert.ok(mesh.forRadius(1).summary().area < 300);
  assert.equal(mesh.wireframe().walls.length, 8 * 6);
});

test("edits block, link and paint, and leave a copy alone", () => {
  const mesh = square();
  const before = mesh.copy();
  mesh.edit(wall);
  assert.deepEqual([mesh.path(WEST, EAST).status, before.path(WEST, EAST).status], ["unreachable", "complete"]);
  mesh.edit(Edit.link(1, [3, 0, 10], [6, 0, 10], { id: 7, kind: 2 }));
  assert.deepEqual(
    mesh.path(WEST, EAST).links.map(({ id, kind, corner }) => ({ id, kind, corner })),
    [{ id: 7, kind: 2, corner: 1 }],
  );
  assert.equal(mesh.path(WEST, EAST, { filter: { linkFactors: { 2: Infinity } } }).status, "unreachable");
  mesh.edit(Edit.clear(), Edit.area("mud", Volume.prism(ring(-1, 21)), { id: 1 }));
  near(mesh.path(WEST, EAST, { filter: { costs: { 1: 3 } } }).cost, 3 * ROUND_THE_HOLE);
});

test("a search writes into the caller's array, and refuses one that is too short", () => {
  const [mesh, search, out] = [square(), new Search(), new Float32Array(30)];
  assert.equal(search.find(mesh, WEST, { x: 18, y: 0, z: 10 }, out), 4);
  assert.deepEqual(out.subarray(0, 12), new Float32Array(mesh.path(WEST, EAST).points));
  assert.throws(() => search.find(mesh, WEST, EAST, new Float32Array(6)), {
    name: "RangeError",
    message: /12 are needed/,
  });
  assert.throws(() => search.find(mesh, [NaN, 0, 0], EAST, out), { name: "WaymeshError" });
  mesh.edit(wall);
  assert.deepEqual([search.find(mesh, WEST, EAST, out), search.status], [0, "unreachable"]);
});

test("a search makes no garbage, where a plain path does", () => {
  // Until a function is compiled its numbers are boxed. A compiler on its own thread may be late on a busy machine.
  const script = fileURLToPath(new URL("support/garbage.js", import.meta.url));
  const bytes = JSON.parse(execFileSync(process.execPath, ["--no-concurrent-recompilation", script]));
  assert.ok(bytes[0] < 8 && bytes[1] > 100, `${bytes} bytes`);
});

test("a grid is searched, changed and made a mesh", () => {
  const grid = new Grid(3, 2, [1, Infinity, 1, 1, 1, 1]);
  assert.deepEqual(grid.path([0, 0], [2, 0], { diagonals: false }), {
    cells: new Int32Array([0, 0, 0, 1, 1, 1, 2, 1, 2, 0]),
    cost: 4,
  });
  near(grid.toMesh(2).summary().area, 20);
  grid.setCost([1, 1], Infinity);
  assert.equal(grid.path([0, 0], [2, 0]), undefined);
});

test("a crowd walks, tells what happens, and goes on the same from its bytes", () => {
  const crowd = new Crowd(square());
  const [walker, guard, follower] = [WEST, [1, 0, 1], [2, 0, 18]].map((start) => crowd.add(start, { speed: 4 }));
  walker.goTo(EAST);
  guard.patrol([
    [1, 0, 1],
    [5, 0, 1],
  ]);
  follower.follow(crowd.addBody([6, 0, 18]));
  crowd.step(0.5);
  const twin = Crowd.fromBytes(crowd.toBytes(), crowd.mesh);
  const [events] = [crowd, twin].map((each) => walk(each, 10));
  assert.ok(events.some((event) => event.agent === walker && event.state === "arrived"));
  assert.ok(events.some((event) => event.agent === guard && event.type === "patrolled" && event.point === 1));
  assert.equal(follower.state, "arrived");
  const positions = new Float64Array(12);
  assert.equal(twin.positions(positions), 4);
  assert.deepEqual(
    [...positions],
    crowd.agents.flatMap((agent) => agent.position),
  );
  walker.remove();
  assert.throws(() => walker.position, { name: "WaymeshError" });
  assert.equal(crowd.agents.length, 3);
});

test("a mistake is a real error that names its cause, and spoils nothing", () => {
  const [level, mesh] = [yard(), square()];
  assertMistakes([
    [() => level.bake({ radius: -1 }), "WaymeshError", /radius is -1/],
    [() => level.bake({ raduis: 1 }), "TypeError", /settings.raduis is not a setting/],
    [() => level.bake({ radius: "1" }), "TypeError", /settings.radius must be a number/],
    [() => level.bake({ method: "best" }), "WaymeshError", /one of hybrid, voxel, exact/],
    [() => level.add([0, 0, 0], [0, 0, -1]), "TypeError", /indices\[2\]/],
    [() => level.add([0, 0, 0], [0, 0, 9]), "WaymeshError", /vertex 9/],
    [() => level.add([0, 0, 0, 0], [0, 0, 0]), "WaymeshError", /4 coordinates/],
    [() => level.setArea("crate", 256), "TypeError", /from 0 to 255/],
    [() => mesh.path([1, 2], EAST), "TypeError", /from must be a point/],
    [() => mesh.path(WEST, null), "TypeError", /to must be a point/],
    [() => mesh.edit(wall, Edit.remove("nothing")), "WaymeshError", /nothing/],
    [() => mesh.edit({}), "TypeError", /edits\[0\] must be made by/],
    [() => mesh.sample(2 ** 31), "WaymeshError", /do not fit/],
    [() => NavMesh.fromBytes(mesh.toBytes().subarray(0, 50)), "WaymeshError", /damaged|short|cut/],
    [() => NavMesh.fromBytes("text"), "TypeError", /bytes must be/],
    [() => new Crowd(level), "TypeError", /must be a NavMesh/],
    [() => new Grid(2, 2, [1]), "WaymeshError", /2/],
    [() => tools.readLevel(new Uint8Array()), "Error", /init of "waymesh\/tools"/],
  ]);
  near(mesh.path(WEST, EAST).length, ROUND_THE_HOLE);
  assert.equal(level.triangleCount, 14);
});

test("what is freed says so, and may be freed again", () => {
  const mesh = square();
  const crowd = new Crowd(mesh);
  mesh[Symbol.dispose]();
  mesh.free();
  for (const use of [() => mesh.toBytes(), () => crowd.step(0.1)]) assert.throws(use, /this NavMesh has been freed/);
});
