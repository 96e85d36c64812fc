// The smallest module, which uses meshes and makes none.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as core from "waymesh";
import { Crowd, Edit, init, NavMesh, Volume } from "waymesh/runtime";

import { walk } from "./support/meshes.js";
import { scratchFolder, shell } from "./support/program.js";

await init();

test("it opens a mesh, edits it and walks a crowd", () => {
  const folder = scratchFolder();
  shell("waymesh demo -o . && waymesh bake courtyard.obj -o mesh.wm", folder);
  const mesh = NavMesh.fromBytes(readFileSync(join(folder, "mesh.wm")));
  const from = [...mesh.sample(1)];
  const [to, crate] = [1, 2].map((seed) => [...mesh.sample(1, { seed, reachableFrom: from })]);
  mesh.edit(Edit.obstacle("crate", Volume.cylinder(crate, 0.2, 1)));
  assert.deepEqual([mesh.contains(crate), mesh.path(from, to).status], [false, "complete"]);
  const crowd = new Crowd(mesh);
  crowd.add(from, { speed: 5 }).goTo(to);
  assert.ok(walk(crowd, 40).some(({ state }) => state === "arrived"));
});

test("what it lacks says which init to call", async () => {
  for (const make of [() => new core.Level(), () => NavMesh.draw([]), () => NavMesh.fromOutlines([])]) {
    assert.throws(make, /this needs the init of "waymesh"/);
  }
  await assert.rejects(core.init(), /init of "waymesh" before that of "waymesh\/runtime"/);
});
