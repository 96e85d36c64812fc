// WebAssembly gives the same bytes as the native program.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Crowd, init, NavMesh, readLevel } from "waymesh/tools";

import { scratchFolder, shell, WEB } from "./support/program.js";

await init();
const folder = scratchFolder();
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));
shell("waymesh demo -o . && waymesh bake courtyard.obj -o mesh.wm", folder);
const mesh = NavMesh.fromBytes(read("mesh.wm"));
const places = [...mesh.sample(400, { seed: 1 })];
const pairs = Array.from({ length: 200 }, (_, pair) =>
  [0, 3].map((end) => places.slice(6 * pair + end, 6 * pair + end + 3)),
);
/** JSON and CSV have no negative zero. */
const plain = (numbers) => Array.from(numbers, (number) => number + 0);

test("the inspector's courtyard is the demo's", () => {
  assert.deepEqual(new Uint8Array(readFileSync(join(WEB, "src/courtyard.obj"))), read("courtyard.obj"));
});

test("each bake has the same bytes", () => {
  const level = readLevel(read("courtyard.obj"));
  for (const settings of [
    { radius: 0.3 },
    { method: "voxel" },
    { partition: "watershed" },
    { partition: "monotone" },
    { method: "exact" },
  ]) {
    shell(`waymesh bake courtyard.obj --${Object.entries(settings)[0].join(" ")} -o other.wm`, folder);
    assert.deepEqual(level.bake(settings).toBytes(), read("other.wm"));
  }
});

test("a batch of paths has the same bits", () => {
  writeFileSync(join(folder, "pairs.txt"), pairs.map((pair) => pair.flat().join(" ")).join("\n"));
  const native = shell("waymesh path mesh.wm --pairs pairs.txt --json || true", folder)
    .trim()
    .split("\n")
    .map(JSON.parse);
  assert.ok(native.filter((path) => path.corners.length > 2).length > 100);
  assert.deepEqual(
    pairs.map((pair) => mesh.path(...pair)).map((path) => [path.status, path.length, plain(path.points)]),
    native.map((path) => [path.status, path.length, plain(path.points.flat())]),
  );
});

test("1,000 steps of a crowd have the same bits", () => {
  const [trips, crowd] = [pairs.slice(0, 60), new Crowd(mesh)];
  writeFileSync(join(folder, "agents.json"), JSON.stringify(trips.map((trip) => ({ at: trip[0], patrol: trip }))));
  shell("waymesh crowd mesh.wm agents.json --rate 32 --seconds 31.25 --trace trace.csv", folder);
  const rows = readFileSync(join(folder, "trace.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(1 + trips.length);
  assert.equal(rows.length, 1000 * trips.length);
  for (const trip of trips) crowd.add(trip[0]).patrol(trip);
  for (let tick = 0; tick < 1000; tick++) {
    crowd.step(1 / 32);
    const native = rows
      .slice(tick * trips.length, (tick + 1) * trips.length)
      .map((row) => row.split(",").slice(2, 5).map(Number));
    assert.deepEqual(
      crowd.agents.map((agent) => plain(agent.position)),
      native,
      `tick ${tick}`,
    );
  }
});
