// The camera, the light and the renderer. It draws a frame only when something has changed.

import {
  DirectionalLight,
  HemisphereLight,
  type Intersection,
  type Object3D,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Sphere,
  type Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { Layer } from "./shapes.js";
import { Space } from "./space.js";

const FIELD_DEGREES = 35;

export class Viewport {
  space = new Space();
  readonly controls: OrbitControls;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(FIELD_DEGREES);
  readonly #renderer: WebGLRenderer;
  /** All that is over it is cut away. */
  readonly #ceiling = new Plane(new Vector3(0, -1, 0), 0);
  #isDue = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.clippingPlanes = [this.#ceiling];
    const sun = new DirectionalLight("#fff", 1.3);
    sun.position.set(-1, 3, 1.6);
    this.#scene.add(sun, new HemisphereLight("#fff", "#8a93a0", 1.9));
    this.controls = new OrbitControls(this.#camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener("change", () => this.redraw());
    const resize = (): void => {
      this.#renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      this.#camera.aspect = canvas.clientWidth / Math.max(1, canvas.clientHeight);
      this.#draw();
    };
    new ResizeObserver(resize).observe(canvas);
    resize();
  }

  addLayer(): Layer {
    const layer = new Layer();
    this.#scene.add(layer);
    return layer;
  }

  /** Shows the whole level from a direction. */
  frame(from = new Vector3(-0.25, 1.05, 1)): void {
    const { center, radius } = this.space.bounds.getBoundingSphere(new Sphere());
    const halfField = Math.atan(Math.tan((FIELD_DEGREES * Math.PI) / 360) * Math.min(1.25, this.#camera.aspect));
    this.controls.target.copy(center);
    this.#camera.position
      .copy(from)
      .setLength(radius / Math.sin(halfField) || 1)
      .add(center);
    this.controls.update();
    this.redraw();
  }

  /** Cuts away what is over a share of the level's height. At 1, nothing is cut. */
  cutAbove(share: number): void {
    const { min, max } = this.space.bounds;
    // A round share is where floors are, and one that lay in the cut would flicker.
    this.#ceiling.constant = share < 1 ? min.y + (share + 1e-4) * (max.y - min.y) : 1e30;
    this.redraw();
  }

  /** `at` is from -1 to 1 each way. */
  rayThrough(at: Vector2): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(at, this.#camera);
    return caster;
  }

  /** The first thing on a ray that is not cut away. */
  firstHit(ray: Raycaster, objects: Object3D[]): Intersection | undefined {
    return ray.intersectObjects(objects, false).find((hit) => this.#ceiling.distanceToPoint(hit.point) >= 0);
  }

  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    const distance = this.controls.getDistance() || 1;
    this.#camera.near = distance / 50;
    this.#camera.far = 2 * (this.#camera.position.length() + this.space.bounds.getSize(new Vector3()).length());
    this.#camera.updateProjectionMatrix();
    this.#renderer.render(this.#scene, this.#camera);
  }
}
