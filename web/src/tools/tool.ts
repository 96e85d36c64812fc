// What a tool is, and what it works with.

import type { Raycaster } from "three";
import type { Triple } from "waymesh";

import type { Bakery } from "../bakery.js";
import type { Drag } from "../view/pointer.js";
import type { Scenery } from "../view/scenery.js";
import type { Viewport } from "../view/viewport.js";
import type { World } from "../world.js";

export interface Bench {
  world: World;
  view: Viewport;
  scenery: Scenery;
  bakery: Bakery;
}

export interface Tool {
  /** On its tab. */
  readonly name: string;
  readonly panel: readonly HTMLElement[];
  click(point: Triple): void;
  grab?(ray: Raycaster): Drag | undefined;
  setChosen?(isChosen: boolean): void;
  /** Another file was opened. */
  reset?(): void;
}

/** The radius of a marker, in agents' heights. */
export const MARKER_HEIGHTS = 0.12;

export const NEEDS_LEVEL = "A .wm file has no level in it. Open the level itself for this.";
