// The level and the mesh, as they are drawn under every tool.

import { DoubleSide, type Material, Mesh, Raycaster, Vector3 } from "three";
import type { NavMesh, Triple } from "waymesh";

import { COLORS, hairlines, type Layer, lines, surface } from "./shapes.js";
import { Space } from "./space.js";
import type { Viewport } from "./viewport.js";

/** The mesh is drawn this share of the agent's height over the ground, which would otherwise hide parts of it. */
const LIFT_HEIGHTS = 0.025;

export class Scenery {
  readonly #view: Viewport;
  readonly #level: Layer;
  readonly #mesh: Layer;

  constructor(view: Viewport) {
    [this.#view, this.#level, this.#mesh] = [view, view.addLayer(), view.addLayer()];
  }

  /** Centres the view on some coordinates. They are drawn if they are a level's triangles. */
  showLevel(coordinates: Float64Array, up: Triple, areTriangles: boolean): void {
    this.#view.space = new Space(coordinates, up);
    const look = { color: COLORS.level, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    this.#level.show(...(areTriangles ? [surface(this.#view.space.allToView(coordinates), look)] : []));
    this.#view.frame();
  }

  showMesh(mesh: NavMesh | undefined, agentHeight: number): void {
    this.#view.redraw();
    if (!mesh) {
      this.#mesh.show();
      return;
    }
    const [{ positions, indices }, wires, { space }] = [mesh.triangles(), mesh.wireframe(), this.#view];
    const look = { color: COLORS.mesh, transparent: true, opacity: 0.55, depthWrite: false, side: DoubleSide };
    const ground = surface(space.allToView(positions), look, indices);
    ground.renderOrder = -1;
    this.#mesh.position.y = LIFT_HEIGHTS * agentHeight;
    this.#mesh.show(
      ground,
      hairlines(space.allToView(wires.portals), COLORS.wall, 0.3),
      lines(space.allToView(wires.walls), COLORS.wall, 1.5),
      lines(space.allToView(wires.links), COLORS.link, 3),
    );
  }

  /** While a tool draws in their place, the mesh is hidden and the level is faint. */
  setFaint(isFaint: boolean): void {
    this.#mesh.visible = !isFaint;
    const look = { transparent: isFaint, opacity: isFaint ? 0.3 : 1, depthWrite: !isFaint, needsUpdate: true };
    for (const level of this.#level.children)
      if (level instanceof Mesh) Object.assign(level.material as Material, look);
    this.#view.redraw();
  }

  /** The ground under a point of the view, or up to some way over it. */
  groundUnder(point: Vector3, reach: number): Triple | undefined {
    return this.pick(new Raycaster(new Vector3(0, reach, 0).add(point), new Vector3(0, -1, 0)));
  }

  /** The point of the level under the pointer, or with no level that of the mesh. */
  pick(ray: Raycaster): Triple | undefined {
    const layer = this.#level.children.length > 0 ? this.#level : this.#mesh;
    const hit = this.#view.firstHit(ray, layer.children.slice(0, 1));
    return hit && this.#view.space.toLevel(new Vector3().subVectors(hit.point, layer.position));
  }
}
