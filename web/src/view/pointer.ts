// Turns the mouse, touches and keys in the view into clicks and drags.

import { type Raycaster, Vector2 } from "three";

import { find } from "../dom.js";
import type { Viewport } from "./viewport.js";

/** A press that moves farther is the camera's. */
const CLICK_PIXELS = 4;
const AIM_STEP = 0.04;
const ORBIT_RADIANS = 0.1;
const ZOOM_STEP = 0.85;
/** Picking visits every triangle, so the place is read only where the pointer rests. */
const REST_MILLISECONDS = 60;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export type Drag = (ray: Raycaster) => void;

export interface Listener {
  click(ray: Raycaster): void;
  /** What to call as the pointer moves, if the press took hold of something. */
  grab(ray: Raycaster): Drag | undefined;
  rest(ray: Raycaster): void;
}

export function listen(canvas: HTMLCanvasElement, view: Viewport, listener: Listener): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const rest = (ray: Raycaster): void => {
    clearTimeout(timer);
    timer = setTimeout(() => listener.rest(ray), REST_MILLISECONDS);
  };
  listenToPointer(canvas, view, { ...listener, rest });
  listenToKeys(canvas, view, { ...listener, rest });
}

function listenToPointer(canvas: HTMLCanvasElement, view: Viewport, listener: Listener): void {
  let press: { at: PointerEvent; drag: Drag | undefined } | undefined;
  const ray = ({ offsetX, offsetY }: PointerEvent): Raycaster =>
    view.rayThrough(new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight));
  const begin = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    press = { at: event, drag: listener.grab(ray(event)) };
    view.controls.enabled = !press.drag;
    if (press.drag) canvas.setPointerCapture(event.pointerId);
  };
  const end = (): void => {
    press = undefined;
    view.controls.enabled = true;
  };
  // It must decide before the camera's own listener does.
  canvas.addEventListener("pointerdown", begin, { capture: true });
  canvas.addEventListener("pointercancel", end);
  canvas.addEventListener("pointermove", (event) => {
    if (press) press.drag?.(ray(event));
    else listener.rest(ray(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    const moved = press ? Math.hypot(event.x - press.at.x, event.y - press.at.y) : Infinity;
    if (moved <= CLICK_PIXELS && !press?.drag) listener.click(ray(event));
    end();
  });
}

function listenToKeys(canvas: HTMLCanvasElement, view: Viewport, listener: Listener): void {
  const [cursor, aim] = [find("#cursor", HTMLElement), new Vector2()];
  const showAim = (): void => {
    cursor.style.left = `${String(50 + 50 * aim.x)}%`;
    cursor.style.top = `${String(50 - 50 * aim.y)}%`;
  };
  showAim();
  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey) {
      view.controls.rotateLeft(-ORBIT_RADIANS * arrow[0]);
      view.controls.rotateUp(ORBIT_RADIANS * arrow[1]);
    } else if (arrow) {
      aim.addScaledVector(new Vector2(...arrow), AIM_STEP);
      // At the rim, the view moves instead.
      const beyond = aim.clone().sub(aim.clampScalar(-1 + AIM_STEP, 1 - AIM_STEP));
      view.controls.pan((-beyond.x * canvas.clientWidth) / 2, (beyond.y * canvas.clientHeight) / 2);
      showAim();
    } else if (event.key === "+" || event.key === "=") view.controls.dollyIn(ZOOM_STEP);
    else if (event.key === "-") view.controls.dollyOut(ZOOM_STEP);
    else if (event.key === "Enter" || event.key === " ") listener.click(view.rayThrough(aim));
    else return;
    event.preventDefault();
    listener.rest(view.rayThrough(aim));
  });
}
