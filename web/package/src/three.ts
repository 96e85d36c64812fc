// "waymesh/three": a level from a three.js scene. The types say what is read, so that three.js need not be imported.

import { Level, type PartSettings } from "./level.js";
import { multiply, type Settle } from "./scene.js";

interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A `THREE.Object3D`. */
export interface ThreeObject {
  name: string;
  visible: boolean;
  children: readonly ThreeObject[];
  matrixWorld: { elements: ArrayLike<number> };
  updateWorldMatrix(parents: boolean, children: boolean): void;
}

interface ThreeMesh extends ThreeObject {
  isBatchedMesh?: true;
  geometry: {
    attributes: { position?: Attribute };
    index: Attribute | null;
    drawRange: { start: number; count: number };
  };
  instanceMatrix?: { array: Float32Array };
  count?: number;
}

/**
 * A level of the visible meshes under an object, instances included, each where it is in the world and under its name.
 * `settle` may give a mesh other settings, or `false` to leave it out.
 */
export function levelFromThree<T extends ThreeObject>(
  root: T,
  settle: Settle<T["children"][number]> = () => ({}),
): Level {
  const level = new Level();
  root.updateWorldMatrix(true, true);
  const waiting: ThreeObject[] = [root];
  for (const object of waiting) {
    if (!object.visible) continue;
    for (const child of object.children) waiting.push(child);
    if (!isMesh(object)) continue;
    const settings = settle(object);
    if (settings) add(level, object, { name: object.name, ...settings });
  }
  return level;
}

function isMesh(object: ThreeObject): object is ThreeMesh {
  // Thick lines are meshes only by their class.
  return "isMesh" in object && !("isLineSegments2" in object);
}

function add(level: Level, mesh: ThreeMesh, settings: PartSettings): void {
  const { attributes, index, drawRange } = mesh.geometry;
  const { position } = attributes;
  if (!position) return;
  if (mesh.isBatchedMesh)
    throw new TypeError(`"${mesh.name}" is a BatchedMesh; leave it out, and add its sources instead`);
  // The getters undo interleaving and quantisation.
  const positions = new Float64Array(3 * position.count);
  for (let vertex = 0; vertex < position.count; vertex++) {
    positions.set([position.getX(vertex), position.getY(vertex), position.getZ(vertex)], 3 * vertex);
  }
  const length = Math.min(drawRange.count, (index ?? position).count - drawRange.start);
  const indices = Uint32Array.from({ length }, (_, at) => index?.getX(drawRange.start + at) ?? drawRange.start + at);
  const world = mesh.matrixWorld.elements;
  const instances = mesh.instanceMatrix?.array;
  const transforms = instances
    ? Array.from({ length: mesh.count ?? 0 }, (_, at) => multiply(world, instances.subarray(16 * at, 16 * at + 16)))
    : [world];
  for (const transform of transforms) level.add(positions, indices, { ...settings, transform });
}
