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

const threeFloor = (side) =>
  new three.Mesh(new three.PlaneGeometry(20, 20), new three.MeshBasicMaterial({ side })).translateY(5);
const threeCube = () => new three.BoxGeometry(2, 2, 2).translate(0, 6, 0);

test("three.js: the side that is drawn is the outside, and a sky is no solid", () => {
  const material = (side, more) => new three.MeshBasicMaterial({ side, ...more });
  for (const side of [three.BackSide, three.DoubleSide]) {
    const sky = new three.Mesh(new three.SphereGeometry(500), material(three.BackSide, { depthWrite: false }));
    const solid = new three.Mesh(threeCube(), material(three.DoubleSide));
    assertYard(levelFromThree(new three.Group().add(threeFloor(side).rotateX(Math.PI / 2), solid, sky)), [[0, 0]]);
  }
  for (const walls of [material(three.BackSide), Array(6).fill(material(three.BackSide))]) {
    const room = new three.Mesh(new three.BoxGeometry(20, 10, 20).translate(0, 10, 0), walls);
    const skies = [500, 100].map((size) => new three.Mesh(new three.SphereGeometry(size), material(three.BackSide)));
    for (const more of [[], skies]) {
      assertYard(levelFromThree(new three.Group().add(room, new three.Mesh(threeCube()), ...more)), [[0, 0]]);
    }
    assertYard(levelFromThree(new three.Group().add(room, ...skies)), []);
  }
});

test("three.js: morphs, skins, batches and instances that are hidden", () => {
  const morphing = threeCube();
  morphing.morphAttributes.position = [threeCube().translate(8, 0, 0).attributes.position];
  const morphed = new three.Mesh(morphing);
  morphed.morphTargetInfluences[0] = 0.5;

  const many = new three.InstancedMesh(morphing, undefined, 2).translateZ(4);
  many.setMatrixAt(1, new three.Matrix4().multiplyScalar(0));
  for (const instance of [0, 1]) many.setMorphAt(instance, morphed);

  const batch = new three.BatchedMesh(4, 99, 99).translateZ(-4);
  const [, cube] = [new three.BoxGeometry(9, 9, 9), threeCube()].map((geometry) => batch.addGeometry(geometry));
  for (const x of [-8, -4, 0, 4])
    batch.setMatrixAt(batch.addInstance(cube), new three.Matrix4().makeTranslation(x, 0, 0));
  batch.deleteInstance(0).setVisibleAt(2, false);

  const [skin, bone] = [threeCube(), new three.Bone()];
  skin.setAttribute("skinIndex", new three.Uint16BufferAttribute(new Array(96).fill(0), 4));
  skin.setAttribute("skinWeight", new three.Float32BufferAttribute(new Array(24).fill([1, 0, 0, 0]).flat(), 4));
  const skinned = new three.SkinnedMesh(skin).add(bone);
  skinned.bind(new three.Skeleton([bone]));
  [skinned.position.x, bone.position.z] = [-4, 4];

  const scene = new three.Group().add(threeFloor(three.FrontSide).rotateX(-Math.PI / 2), morphed, many, batch, skinned);
  assertYard(levelFromThree(scene), [
    [4, 0],
    [4, 4],
    [-4, -4],
    [4, -4],
    [-4, 4],
  ]);
});

test("Babylon.js: skies, hidden sources, thin instances that move, and fill modes", () => {
  const scene = new babylon.Scene(new babylon.NullEngine());
  const cube = (x) =>
    Object.assign(babylon.CreateBox("cube", { size: 2 }, scene), { position: new babylon.Vector3(x, 6, 0) });
  const material = (settings) => Object.assign(new babylon.StandardMaterial("own", scene), settings);
  const floor = Object.assign(new babylon.Mesh("floor", scene), {
    material: material({ fillMode: babylon.Material.TriangleStripDrawMode, backFaceCulling: false }),
  });
  floor.setVerticesData("position", [-10, 5, -10, -10, 5, 10, 10, 5, -10, 10, 5, 10]);
  babylon.CreateBox("sky", { size: 900 }, scene).infiniteDistance = true;
  assert.ok(scene.createDefaultSkybox(new babylon.Texture(null, scene)));
  Object.assign(cube(0), { isVisible: false }).createInstance("instance").position.x = 4;
  for (const fillMode of ["LineListDrawMode", "PointListDrawMode"]) {
    const dots = Object.assign(cube(8), { material: material({ fillMode: babylon.Material[fillMode] }) });
    dots.setIndices([0, 1, 2, 3]);
  }
  scene.getEngine().getCaps().instancedArrays = true;
  const [thin, matrices] = [cube(-4), new Float32Array(32)];
  matrices.set(babylon.Matrix.Identity().m);
  thin.thinInstanceSetBuffer("matrix", matrices);
  for (const z of [0, 5]) {
    matrices[14] = z;
    thin.thinInstanceBufferUpdated("matrix");
    assertYard(levelFromBabylon(scene.meshes), [
      [4, 0],
      [-4, z],
    ]);
  }
});
