// "waymesh/three": a level from a three.js scene. The types say what is read, so that three.js need not be imported.

import { boundsOf, surrounds, width } from "./bounds.js";
import { Level } from "./level.js";
import { instances, leavesArea, multiply, type Settle } from "./scene.js";
import type { PartSettings } from "./settings.js";

/** `THREE.BackSide` and `THREE.DoubleSide`. */
const [BACK_SIDE, DOUBLE_SIDE] = [1, 2];

interface Attribute {
  count: number;
  getX(index: number): number;
}

interface Vector {
  x: number;
  y: number;
  z: number;
  clone(): Vector;
}

interface Matrix {
  elements: ArrayLike<number>;
  clone(): Matrix;
}

interface Material {
  side: number;
  depthWrite: boolean;
  isMeshBasicMaterial?: true;
  isShaderMaterial?: true;
}

/** Some of a geometry's corners. */
interface Range {
  start: number;
  count: number;
}

/** A `THREE.Object3D`. */
export interface ThreeObject {
  name: string;
  visible: boolean;
  children: readonly ThreeObject[];
  position: Vector;
  matrixWorld: Matrix;
  updateWorldMatrix(parents: boolean, children: boolean): void;
  updateMatrixWorld(force: boolean): void;
}

interface Mesh extends ThreeObject {
  material: Material | Material[];
  geometry: {
    attributes: { position?: Attribute };
    index: Attribute | null;
    drawRange: Range;
    groups: readonly (Range & { materialIndex?: number })[];
  };
  morphTargetInfluences?: number[];
  getVertexPosition(index: number, target: Vector): Vector;
}

interface InstancedMesh extends Mesh {
  instanceMatrix: { array: Float32Array };
  count: number;
  morphTexture: { image: { width: number } } | null;
  getMorphAt(instance: number, target: Mesh): void;
}

interface BatchedMesh extends Mesh {
  isBatchedMesh: true;
  instanceCount: number;
  maxInstanceCount: number;
  getVisibleAt(instance: number): boolean;
  getGeometryIdAt(instance: number): number;
  getGeometryRangeAt(geometry: number): Range;
  getMatrixAt(instance: number, target: Matrix): Matrix;
}

/** Triangles in a mesh's own space. */
interface Shape {
  positions: Float64Array;
  indices: Uint32Array;
}

/** A shape where a mesh draws it. */
interface Drawing extends Shape {
  mesh: Mesh;
  transform: ArrayLike<number>;
  settings: PartSettings;
}

/**
 * A level of the visible meshes under an object, as they are drawn: each instance where it is in the world, with its
 * morphs and its skin, and with the sides that its material shows. Each has its mesh's name. Skies are left out.
 * `settle` may give a mesh other settings, or `false` to leave it out.
 */
export function levelFromThree<T extends ThreeObject>(
  root: T,
  settle: Settle<T["children"][number]> = () => ({}),
): Level {
  // Only the second tells a skinned mesh where it is.
  root.updateWorldMatrix(true, true);
  root.updateMatrixWorld(true);
  const waiting: ThreeObject[] = [root];
  const drawn: Drawing[] = [];
  for (const object of waiting) {
    if (!object.visible) continue;
    for (const child of object.children) waiting.push(child);
    if (!isMesh(object) || isBackdrop(object)) continue;
    const settings = settle(object);
    if (!settings) continue;
    for (const [own, transform] of drawings(object)) {
      if (own.indices.length > 0 && leavesArea(transform)) drawn.push({ ...own, mesh: object, transform, settings });
    }
  }
  const level = new Level();
  for (const { positions, indices, mesh, transform, settings } of withoutSkies(drawn)) {
    const doubleSided = [mesh.material].flat().some(({ side }) => side === DOUBLE_SIDE);
    level.add(positions, indices, { name: mesh.name, doubleSided, ...settings, transform });
  }
  return level;
}

function isMesh(object: ThreeObject): object is Mesh {
  // Thick lines are meshes only by their class.
  return "isMesh" in object && !("isLineSegments2" in object);
}

/** It is seen from inside and hides nothing. */
function isBackdrop(mesh: Mesh): boolean {
  return [mesh.material].flat().every(({ side, depthWrite }) => side === BACK_SIDE && !depthWrite);
}

/** A sky is seen from inside, takes no light, and lies far round all that is smaller. */
function withoutSkies(drawn: Drawing[]): Drawing[] {
  const mayBeSky = ({ mesh }: Drawing): boolean =>
    [mesh.material].flat().every((own) => own.side === BACK_SIDE && (own.isMeshBasicMaterial ?? own.isShaderMaterial));
  if (!drawn.some(mayBeSky)) return drawn;
  const placed = drawn.map((drawing) => ({ drawing, bounds: boundsOf(drawing.positions, drawing.transform) }));
  placed.sort((one, other) => width(other.bounds) - width(one.bounds));
  const widestGround = placed.findIndex(
    ({ drawing, bounds }, at) =>
      !mayBeSky(drawing) ||
      at + 1 === placed.length ||
      !placed.slice(at + 1).every((inner) => surrounds(bounds, inner.bounds)),
  );
  const skies = new Set(placed.slice(0, widestGround).map(({ drawing }) => drawing));
  return drawn.filter((drawing) => !skies.has(drawing));
}

/** Each shape that a mesh draws, and where. */
function* drawings(mesh: Mesh | InstancedMesh | BatchedMesh): Generator<[Shape, ArrayLike<number>]> {
  const [world, { drawRange }] = [mesh.matrixWorld.elements, mesh.geometry];
  if ("isBatchedMesh" in mesh) {
    const shapes = new Map<number, Shape>();
    for (const instance of visibleInstances(mesh)) {
      const geometry = mesh.getGeometryIdAt(instance);
      const own = shapes.get(geometry) ?? shape(mesh, mesh.getGeometryRangeAt(geometry));
      shapes.set(geometry, own);
      yield [own, multiply(world, mesh.getMatrixAt(instance, mesh.matrixWorld.clone()).elements)];
    }
  } else if ("instanceMatrix" in mesh) {
    const plain = shape(mesh, drawRange);
    for (const [instance, transform] of instances(world, mesh.instanceMatrix.array, mesh.count).entries()) {
      yield [mesh.morphTexture ? shape(morphed(mesh, instance), drawRange) : plain, transform];
    }
  } else {
    yield [shape(mesh, drawRange), world];
  }
}

function* visibleInstances(mesh: BatchedMesh): Generator<number> {
  for (let [instance, left] = [0, mesh.instanceCount]; left > 0 && instance < mesh.maxInstanceCount; instance++) {
    let isVisible: boolean;
    try {
      isVisible = mesh.getVisibleAt(instance);
    } catch {
      // Nothing else tells that an instance was deleted.
      continue;
    }
    left--;
    if (isVisible) yield instance;
  }
}

/** A view of a mesh with the weights of one of its instances. */
function morphed(mesh: InstancedMesh, instance: number): Mesh {
  const view = Object.create(mesh) as Mesh;
  // Each row of the texture starts with the weight of the shape at rest.
  view.morphTargetInfluences = new Array<number>((mesh.morphTexture?.image.width ?? 1) - 1).fill(0);
  mesh.getMorphAt(instance, view);
  return view;
}

/** It has only the vertices that the range uses, each wound so that the side that is drawn is its outside. */
function shape(mesh: Mesh, range: Range): Shape {
  const { attributes, index, groups } = mesh.geometry;
  const end = Math.min(range.start + range.count, (index ?? attributes.position)?.count ?? 0);
  const [positions, indices, numbers]: [number[], number[], Map<number, number>] = [[], [], new Map<number, number>()];
  const target = mesh.position.clone();
  const number = (corner: number): number => {
    const vertex = index?.getX(corner) ?? corner;
    if (!numbers.has(vertex)) {
      // It undoes interleaving and quantisation, and applies morphs and the skin.
      const { x, y, z } = mesh.getVertexPosition(vertex, target);
      positions.push(x, y, z);
      numbers.set(vertex, numbers.size);
    }
    return numbers.get(vertex) ?? NaN;
  };
  const materials = [mesh.material].flat();
  for (const { start, count, materialIndex = 0 } of Array.isArray(mesh.material)
    ? groups
    : [{ ...range, materialIndex: 0 }]) {
    const side = materials[materialIndex]?.side;
    if (side === undefined) continue;
    const [second, third] = side === BACK_SIDE ? [2, 1] : [1, 2];
    for (let corner = Math.max(start, range.start); corner + 3 <= Math.min(start + count, end); corner += 3) {
      indices.push(number(corner), number(corner + second), number(corner + third));
    }
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}
