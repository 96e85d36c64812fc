// A bake's report, rebakes and streaming.

import assert from "node:assert/strict";
import { test } from "node:test";

import { init, Level, Streamer, TiledLevel } from "waymesh";

import { assertMistakes, near, yard } from "./support/meshes.js";

await init();

const SETTINGS = { tileSize: 10 };
const [START, GOAL] = [5, 95].map((x) => [x, 0, 5]);

function road() {
  const level = new Level();
  level.addBox([0, -1, 0], [100, 0, 10]);
  return level;
}

test("a report has the warnings and the stages", () => {
  const { mesh, warnings, stages } = yard().bakeWithReport({ cell: 1 });
  assert.ok(mesh.summary().area > 100);
  assert.deepEqual(
    warnings.map(({ kind }) => kind),
    ["coarse_cell"],
  );
  assert.ok(stages.length > 5 && stages.every(({ name, milliseconds }) => name && milliseconds >= 0));
});

test("a rebake gives the bytes of a whole bake, and tiles that serve another mesh", () => {
  const [level, gate] = [road(), [[30, 0, -1], [30.2, 3, 11], { name: "gate" }]];
  const [tiled, mesh] = [new TiledLevel(level, SETTINGS), level.bake(SETTINGS)];
  const other = mesh.copy();
  for (const each of [level, tiled]) each.addBox(...gate);
  const outdated = tiled.outdatedTiles();
  const tiles = tiled.update(mesh);
  assert.ok(outdated.length < tiled.tiles().length);
  assert.deepEqual(
    tiles.map(({ key }) => key),
    outdated,
  );
  other.loadTiles(tiles.map(({ bytes }) => bytes));
  for (const each of [mesh, other]) assert.deepEqual(each.toBytes(), level.bake(SETTINGS).toBytes());
  assert.equal(mesh.path(START, GOAL).status, "unreachable");

  tiled.transform("gate", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2.5, 0, 1]);
  tiled.update(mesh);
  assert.equal(mesh.path(START, GOAL).status, "complete");
  tiled.remove("gate");
  assert.deepEqual(tiled.names, []);
});

test("a streamer bakes tiles as they are needed, and waits for those that are not ready", () => {
  const [tiled, streamer] = [new TiledLevel(road(), SETTINGS), new Streamer(12)];
  const mesh = tiled.unloadedMesh();
  const waiting = streamer.update(mesh, [START], () => undefined);
  assert.ok(waiting.missing > 0 && waiting.loaded.length === 0);
  assert.deepEqual(streamer.update(mesh, [START], (key) => tiled.bakeTile(key)).loaded[0], mesh.tileAt(START));
  assert.deepEqual([mesh.path(START, [15, 0, 5]).status, mesh.path(START, GOAL).status], ["complete", "unloaded"]);
  assert.ok(streamer.update(mesh, [GOAL], (key) => tiled.bakeTile(key)).unloaded.length > 0);
  assert.equal(mesh.tileBytes(mesh.tileAt(START)), undefined);
});

test("unloaded tiles lead a path on, and mistakes spoil nothing", () => {
  const mesh = road().bake(SETTINGS);
  const [whole, far, streamer] = [mesh.toBytes(), mesh.loadedTiles().filter(({ east }) => east > 3), new Streamer(200)];
  const store = far.map((key) => mesh.tileBytes(key));
  mesh.unloadTiles(far);
  assert.deepEqual(mesh.unloadedTiles(), far);
  near(mesh.path(START, GOAL, { partial: true }).wholeCost / 90, 1, 0.2);
  assertMistakes([
    [() => streamer.update(mesh, [START], () => assert.fail("offline")), "AssertionError", /offline/],
    [() => streamer.update(mesh, [START], () => Promise.resolve()), "TypeError", /bytes must be/],
    [() => streamer.update(mesh, [START], (key) => mesh.tileBytes(key)), "Error", /recursive use/],
    [() => new Streamer(-1).update(mesh, [START], () => undefined), "WaymeshError", /radius/],
    [() => mesh.loadTiles([store[0], new Uint8Array(9)]), "WaymeshError", /./],
    [() => mesh.unloadTiles([{ east: 0.5, north: 0 }]), "TypeError", /keys\[0\].east must be a whole number/],
    [() => new TiledLevel(road(), { radius: 1 }).update(mesh), "WaymeshError", /./],
  ]);
  mesh.loadTiles(store);
  assert.deepEqual(mesh.toBytes(), whole);
});
