// The level and the mesh, as they are drawn under every tool.

import { type Material, Mesh, Plane, Raycaster, Vector3 } from "three";
import type { LabelledTriangles, Triple } from "waymesh/tools";

import { islandsOf } from "../derived/islands.js";
import type { World } from "../derived/world.js";
import { areaColor, COLORS, islandColor } from "./colors.js";
import { coloredSurface, hairlines, type Layer, lines, PAINT, showThrough, surface } from "./shapes.js";
import { Space } from "./space.js";
import type { Viewport } from "./viewport.js";

/** The mesh is drawn this fraction of the agent's height over the ground, which would otherwise hide parts of it. */
export const LIFT_HEIGHTS = 0.025;
/** The least upward part of a normal for its face to be a floor. */
const FLOOR = 0.3;
const DOWN = new Vector3(0, -1, 0);

/** What the mesh's colours tell. With "none", a tool draws in its place, and the level is faint. */
export type Coloring = "areas" | "islands" | "grey" | "none";

export class Scenery {
  readonly #world: World;
  readonly #view: Viewport;
  readonly #level: Layer;
  readonly #mesh: Layer;
  #coloring: Coloring = "areas";

  constructor(world: World, view: Viewport) {
    [this.#world, this.#view, this.#level, this.#mesh] = [world, view, view.addLayer(), view.addLayer()];
    world.watch(
      () => [world.project.source, String(world.project.settings.up)],
      () => {
        view.space = new Space(world.project.source.bounds.flat(), world.project.settings.up);
        this.#mesh.show();
        view.frame();
      },
    );
    world.watch(
      () => [world.triangles, view.space],
      () => this.#showLevel(),
    );
    world.watch(
      () => [world.mesh, world.bake.state],
      () => this.#showMesh(),
    );
  }

  set coloring(coloring: Coloring) {
    if (coloring === this.#coloring) return;
    this.#coloring = coloring;
    this.#fade();
    this.#showMesh();
  }

  /** The point under the pointer: of the level, or with no level of the mesh or a hole in it. */
  pick(ray: Raycaster): Vector3 | undefined {
    if (!this.#world.project.source.isMesh) return this.#view.firstHit(ray, this.#level.children)?.point;
    const hit = this.#view.firstHit(ray, this.#mesh.children.slice(0, 1));
    return hit?.point.sub(this.#mesh.position) ?? this.#pickHole(ray);
  }

  /** Like `pick`, but for a wall it is the floor in front. */
  pickFloor(ray: Raycaster): Vector3 | undefined {
    const hit = this.#view.firstHit(ray, this.#level.children);
    if (!hit?.face) return this.pick(ray);
    if (hit.face.normal.y >= FLOOR) return hit.point;
    return this.pick(new Raycaster(hit.point.addScaledVector(hit.face.normal, 0.01 * this.#world.size.height), DOWN));
  }

  /** Where the ray is as high as the ground that is nearest to it. */
  #pickHole({ ray }: Raycaster): Vector3 | undefined {
    const [{ mesh }, { space, camera }] = [this.#world, this.#view];
    let point: Vector3 | undefined = ray.at(camera.reach, new Vector3());
    for (let round = 0; round < 3 && point; round++) {
      const ground: Triple | undefined = mesh?.nearest(space.toLevel(point));
      point = (ground && ray.intersectPlane(new Plane(DOWN, space.toView(ground).y), new Vector3())) ?? undefined;
    }
    return point;
  }

  #showLevel(): void {
    const { triangles } = this.#world;
    const look = { color: COLORS.level, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.#level.show(...(triangles ? [surface(this.#view.space.allToView(triangles), look)] : []));
    this.#fade();
  }

  #fade(): void {
    const isFaint = this.#coloring === "none";
    this.#mesh.visible = !isFaint;
    const look = { transparent: isFaint, opacity: isFaint ? 0.3 : 1, depthWrite: !isFaint, needsUpdate: true };
    for (const level of this.#level.children)
      if (level instanceof Mesh) Object.assign(level.material as Material, look);
    this.#view.redraw();
  }

  /** During a bake, the last mesh stays as a grey ghost, so that the change can be seen. */
  #showMesh(): void {
    const [{ mesh, ground, bake, size }, { space }] = [this.#world, this.#view];
    if (!mesh || !ground) {
      const [ghost] = bake.state === "running" ? this.#mesh.children : [];
      const corners = ghost instanceof Mesh ? [(ghost as Mesh).geometry.getAttribute("position").array] : [];
      this.#mesh.show(...corners.map((all) => surface(all as Float32Array, { ...PAINT, color: COLORS.faint })));
      return;
    }
    const wires = mesh.wireframe();
    this.#mesh.position.y = LIFT_HEIGHTS * size.height;
    this.#mesh.show(
      this.#ground(ground),
      hairlines(space.allToView(wires.portals), COLORS.wall, this.#coloring === "grey" ? 0 : 0.25),
      lines(space.allToView(wires.walls), COLORS.wall, 1.3),
    );
  }

  #ground(labelled: LabelledTriangles): Mesh {
    const islands = this.#coloring === "islands" ? islandsOf(labelled, this.#world.project.settings.up) : [];
    const byIsland = new Map(islands.map(({ number }, rank) => [number, islandColor(rank)]));
    const colorOf = (triangle: number): string =>
      this.#coloring === "areas"
        ? areaColor(labelled.areaIds[triangle] ?? 0)
        : (byIsland.get(labelled.islands[triangle] ?? 0) ?? COLORS.faint);
    const ground = coloredSurface(this.#view.space.allToView(labelled.triangles), colorOf, PAINT);
    ground.renderOrder = -2;
    return showThrough(ground, this.#world.size.climb);
  }
}
