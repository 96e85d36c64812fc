// "waymesh/babylon": a level from Babylon.js meshes. The types say what is read, so that Babylon.js need not be imported.

import { Level } from "./level.js";
import { instances, leavesArea, type Settle } from "./scene.js";

interface Material {
  sideOrientation: number | null;
  backFaceCulling: boolean;
  fillMode: number;
  reflectionTexture?: { coordinatesMode: number } | null;
}

/** A `BABYLON.AbstractMesh`. */
export interface BabylonMesh {
  name: string;
  isVisible: boolean;
  infiniteDistance: boolean;
  isEnabled(): boolean;
  getClassName(): string;
  getPositionData(applySkeleton: boolean, applyMorph: boolean): ArrayLike<number> | null;
  getIndices(): ArrayLike<number> | null;
  computeWorldMatrix(force: boolean): { m: ArrayLike<number> };
  skeleton: { prepare(dontCheckFrameId: boolean): void } | null;
  material: Material | null;
  sideOrientation?: number;
  overrideRenderingFillMode?: number | null;
  sourceMesh?: BabylonMesh;
  instances?: readonly unknown[];
  hasThinInstances: boolean;
  thinInstanceCount?: number;
  /** `thinInstanceGetWorldMatrices` keeps its first answer, whatever is written into this buffer later. */
  _thinInstanceDataStorage?: { matrixData: Float32Array | null };
  getScene(): { useRightHandedSystem: boolean };
}

/** `Material.CounterClockWiseSideOrientation`. Which way that is in numbers depends on the scene's handedness. */
const COUNTER_CLOCKWISE = 1;

/** The fill modes that have faces. The others are points and lines. */
const [TRIANGLES, WIREFRAME, STRIP, FAN] = [0, 1, 7, 8];

/** `Texture.SKYBOX_MODE`. */
const SKYBOX = 5;

/**
 * A level of the enabled meshes in a list, such as `scene.meshes`, each as it is drawn and under its name. Instances and
 * thin instances count, and so do invisible meshes, which games use as colliders. Sky boxes, points, lines and the hidden
 * source of instances do not. `settle` may give a mesh other settings, or `false` to leave it out.
 */
export function levelFromBabylon<T extends BabylonMesh>(meshes: readonly T[], settle: Settle<T> = () => ({})): Level {
  const level = new Level();
  for (const mesh of meshes.filter(isInLevel)) {
    mesh.skeleton?.prepare(true);
    const positions = mesh.getPositionData(true, true);
    const indices = positions ? outward(mesh, triangles(mesh, positions.length / 3)) : [];
    const settings = positions && indices.length > 0 && settle(mesh);
    if (!settings) continue;
    const [world, doubleSided] = [mesh.computeWorldMatrix(true).m, mesh.material?.backFaceCulling === false];
    const thin = mesh.hasThinInstances && mesh._thinInstanceDataStorage?.matrixData;
    for (const transform of thin ? instances(world, thin, mesh.thinInstanceCount ?? 0) : [world]) {
      if (leavesArea(transform))
        level.add(positions, indices, { name: mesh.name, doubleSided, ...settings, transform });
    }
  }
  return level;
}

function isInLevel(mesh: BabylonMesh): boolean {
  const isSky = mesh.infiniteDistance || mesh.material?.reflectionTexture?.coordinatesMode === SKYBOX;
  const isHiddenSource = !mesh.isVisible && Boolean(mesh.instances?.length);
  return mesh.isEnabled() && !isSky && !isHiddenSource && !mesh.getClassName().includes("Line");
}

/** Three vertices for each face that the fill mode draws. */
function triangles(mesh: BabylonMesh, vertexCount: number): Uint32Array {
  const given = mesh.getIndices();
  const count = given?.length ? given.length : vertexCount;
  const faces = (length: number, corner: (face: number, place: number) => number): Uint32Array =>
    Uint32Array.from({ length: 3 * length }, (_, at) => {
      const own = corner(Math.floor(at / 3), at % 3);
      return given?.[own] ?? own;
    });
  switch ((mesh.sourceMesh ?? mesh).overrideRenderingFillMode ?? mesh.material?.fillMode ?? TRIANGLES) {
    case TRIANGLES:
    case WIREFRAME:
      return faces(Math.floor(count / 3), (face, place) => 3 * face + place);
    case STRIP:
      return faces(count - 2, (face, place) => face + (face % 2 === 1 && place < 2 ? 1 - place : place));
    case FAN:
      return faces(count - 2, (face, place) => (place === 0 ? 0 : face + place));
    default:
      return new Uint32Array();
  }
}

/** The indices, so that each face is counter-clockwise from outside by the right-hand rule. */
function outward(mesh: BabylonMesh, indices: Uint32Array): Uint32Array {
  const orientation = mesh.material?.sideOrientation ?? (mesh.sourceMesh ?? mesh).sideOrientation;
  return (orientation === COUNTER_CLOCKWISE) === mesh.getScene().useRightHandedSystem ? indices : indices.reverse();
}
