// "waymesh/babylon": a level from Babylon.js meshes. The types say what is read, so that Babylon.js need not be imported.

import { Level } from "./level.js";
import { multiply, type Settle } from "./scene.js";

interface Matrix {
  m: ArrayLike<number>;
}

/** A `BABYLON.AbstractMesh`. */
export interface BabylonMesh {
  name: string;
  isEnabled(): boolean;
  getClassName(): string;
  getVerticesData(kind: string): ArrayLike<number> | null;
  getIndices(): ArrayLike<number> | null;
  computeWorldMatrix(force: boolean): Matrix;
  material: { sideOrientation: number | null } | null;
  sideOrientation?: number;
  sourceMesh?: BabylonMesh;
  hasThinInstances: boolean;
  thinInstanceGetWorldMatrices?(): Matrix[];
  getScene(): { useRightHandedSystem: boolean };
}

/** `Material.CounterClockWiseSideOrientation`. Which way that is in numbers depends on the scene's handedness. */
const COUNTER_CLOCKWISE = 1;

/**
 * A level of the enabled meshes in a list, such as `scene.meshes`, each where it is in the world and under its name.
 * Instances and thin instances count, and so do invisible meshes, which games use as colliders.
 * `settle` may give a mesh other settings, or `false` to leave it out.
 */
export function levelFromBabylon<T extends BabylonMesh>(meshes: readonly T[], settle: Settle<T> = () => ({})): Level {
  const level = new Level();
  for (const mesh of meshes) {
    const positions = mesh.isEnabled() && !mesh.getClassName().includes("Line") && mesh.getVerticesData("position");
    const settings = positions && settle(mesh);
    if (!settings) continue;
    const [world, indices] = [mesh.computeWorldMatrix(true).m, outward(mesh, positions.length / 3)];
    const thin = mesh.hasThinInstances ? mesh.thinInstanceGetWorldMatrices?.() : undefined;
    for (const transform of thin?.map((instance) => multiply(world, instance.m)) ?? [world]) {
      level.add(positions, indices, { name: mesh.name, ...settings, transform });
    }
  }
  return level;
}

/** The indices, so that each face is counter-clockwise from outside by the right-hand rule. */
function outward(mesh: BabylonMesh, vertexCount: number): Uint32Array {
  const given = mesh.getIndices();
  const indices = given?.length ? Uint32Array.from(given) : Uint32Array.from({ length: vertexCount }, (_, at) => at);
  const orientation = mesh.material?.sideOrientation ?? (mesh.sourceMesh ?? mesh).sideOrientation;
  return (orientation === COUNTER_CLOCKWISE) === mesh.getScene().useRightHandedSystem ? indices : indices.reverse();
}
