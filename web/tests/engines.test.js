// The helpers that gather a scene, on the real engines.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as babylon from "@babylonjs/core";
import * as three from "three";
import { init } from "waymesh";
import { levelFromBabylon } from "waymesh/babylon";
import { levelFromThree } from "waymesh/three";

await init();

/** A floor of 20 by 20 at a height of 5, and cubes of side 2 on it. Their tops are walkable only if they face outward. */
function assertYard(level, cubes) {
  const mesh = level.bake({ method: "exact", radius: 0 });
  assert.equal(mesh.summary().islands, 1 + cubes.length);
  assert.ok(Math.abs(mesh.summary().area - 400) < 0.1, "the ground inside a cube must be filled");
  for (const [x, z] of cubes) assert.ok(Math.abs(mesh.floorUnder([x, 99, z])[1] - 7) < 0.01, `no cube at ${x}, ${z}`);
}

test("three.js: parents, mirrors, instances and meshes with no index", () => {
  const [root, cube] = [
    new three.Group().translateY(5).rotateY(Math.PI),
    new three.BoxGeometry(2, 2, 2).translate(0, 1, 0),
  ];
  const floor = new three.Mesh(new three.PlaneGeometry(20, 20)).rotateX(-Math.PI / 2);
  const mirrored = Object.assign(new three.Mesh(cube.toNonIndexed()).translateX(5), { name: "mirrored" });
  mirrored.scale.x = -1;
  const many = new three.InstancedMesh(cube, undefined, 2).translateZ(5);
  many.setMatrixAt(1, new three.Matrix4().makeTranslation(4, 0, 0));
  const [hidden, unwanted] = [{ visible: false }, { name: "unwanted" }].map((own) =>
    Object.assign(new three.Mesh(cube), own),
  );
  root.add(floor, mirrored, many, hidden, unwanted, new three.Line(cube));
  const level = levelFromThree(root, (mesh) => mesh.name !== "unwanted" && {});
  assert.deepEqual(level.names, ["mirrored"]);
  assertYard(level, [
    [-5, 0],
    [0, -5],
    [-4, -5],
  ]);
});

for (const useRightHandedSystem of [false, true]) {
  test(`Babylon.js, ${useRightHandedSystem ? "right" : "left"}-handed: parents, both kinds of instance and glTF's winding`, () => {
    const scene = Object.assign(new babylon.Scene(new babylon.NullEngine()), { useRightHandedSystem });
    const root = new babylon.TransformNode("root", scene);
    [root.position.y, root.rotation.y] = [5, Math.PI];
    const place = (mesh, x, z) => Object.assign(mesh, { parent: root, position: new babylon.Vector3(x, 1, z) });
    const cube = (x, z) => place(babylon.CreateBox("cube", { size: 2 }, scene), x, z);
    babylon.CreateGround("floor", { width: 20, height: 20 }, scene).parent = root;
    place(cube(5, 0).createInstance("instance"), -5, 0).scaling.x = -1;
    scene.getEngine().getCaps().instancedArrays = true;
    cube(0, 5).thinInstanceAdd([babylon.Matrix.Identity(), babylon.Matrix.Translation(4, 0, 0)]);
    const loaded = cube(0, -5).flipFaces();
    loaded.sideOrientation = 1 - loaded.sideOrientation;
    cube(0, 0).setEnabled(false);
    babylon.CreateLines("lines", { points: [babylon.Vector3.Zero(), babylon.Vector3.One()] }, scene);
    assertYard(levelFromBabylon(scene.meshes), [
      [-5, 0],
      [5, 0],
      [0, -5],
      [-4, -5],
      [0, 5],
    ]);
  });
}
