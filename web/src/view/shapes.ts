// The things that are drawn. All coordinates are the renderer's.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  type Object3D,
  SphereGeometry,
  type Vector3,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

export const COLORS = {
  level: "#d4d7db",
  mesh: "#39a7c9",
  wall: "#0b4f6c",
  link: "#7b3fe4",
  obstacle: "#c98a4b",
  good: "#17803d",
  bad: "#d12d20",
};

/** A group that owns what it shows. */
export class Layer extends Group {
  show(...objects: Object3D[]): void {
    for (const child of this.children) {
      if (!(child instanceof Mesh || child instanceof LineSegments)) continue;
      (child.geometry as BufferGeometry).dispose();
      (child.material as Material).dispose();
    }
    this.clear();
    for (const object of objects) this.add(object);
  }
}

function geometry(positions: Float32Array): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
}

export function surface(positions: Float32Array, look: MeshLambertMaterialParameters, indices?: Uint32Array): Mesh {
  return new Mesh(
    geometry(positions).setIndex(indices ? new BufferAttribute(indices, 1) : null),
    new MeshLambertMaterial({ flatShading: true, ...look }),
  );
}

/** `colors` has three sRGB bytes for each triangle. */
export function coloredSurface(positions: Float32Array, colors: Uint8Array): Mesh {
  const linear = Array.from({ length: 256 }, (_, byte) => 255 * new Color(byte / 255, 0, 0).convertSRGBToLinear().r);
  const atVertices = new Uint8Array(positions.length).map(
    (_, at) => linear[colors[3 * Math.floor(at / 9) + (at % 3)] ?? 0] ?? 0,
  );
  const mesh = surface(positions, { vertexColors: true });
  mesh.geometry.setAttribute("color", new BufferAttribute(atVertices, 3, true));
  return mesh;
}

export function hairlines(positions: Float32Array, color: ColorRepresentation, opacity: number): Object3D {
  return new LineSegments(geometry(positions), new LineBasicMaterial({ color, opacity, transparent: true }));
}

export function lines(positions: Float32Array, color: ColorRepresentation, pixels: number): LineSegments2 {
  return new LineSegments2(
    new LineSegmentsGeometry().setPositions(positions),
    new LineMaterial({ color, linewidth: pixels, transparent: true }),
  );
}

/** A line through some points, which shows through whatever is in front of it. A higher rank is drawn over a lower. */
export function trail(points: Float32Array, color: ColorRepresentation, pixels: number, rank = 0): Object3D {
  const ends = new Float32Array(Math.max(0, 2 * points.length - 6)).map(
    (_, at) => points[at - 3 * Math.floor(at / 6)] ?? 0,
  );
  const line = lines(ends, color, pixels);
  line.material.depthTest = false;
  line.renderOrder = 1 + rank;
  return line;
}

export function marker(at: Vector3, radius: number, color: ColorRepresentation): Object3D {
  const ball = new Mesh(
    new SphereGeometry(radius),
    new MeshBasicMaterial({ color, depthTest: false, transparent: true }),
  );
  ball.position.copy(at);
  ball.renderOrder = 10;
  return ball;
}

export function cylinder(base: Vector3, radius: number, height: number, color: ColorRepresentation): Mesh {
  const solid = new Mesh(
    new CylinderGeometry(radius, radius, height, 32).translate(0, height / 2, 0),
    new MeshLambertMaterial({ color }),
  );
  solid.position.copy(base);
  return solid;
}
