// Changes to a mesh and their shapes. They are plain objects, so they need no freeing and can be posted to a worker.

import type { Point } from "./values.js";

/** An upright solid, for an obstacle or an area. */
export type Volume =
  | { type: "box"; low: Point; high: Point; turn: number }
  | { type: "cylinder"; base: Point; radius: number; height: number }
  | { type: "prism"; outline: readonly Point[]; height?: number };

export const Volume = {
  /** A box between two corners, turned about its middle by some degrees. */
  box: (low: Point, high: Point, turn = 0): Volume => ({ type: "box", low, high, turn }),
  /** A cylinder on the middle of its base. */
  cylinder: (base: Point, radius: number, height: number): Volume => ({ type: "cylinder", base, radius, height }),
  /** From an outline's lowest point up by a height, or with none on every storey. */
  prism: (outline: readonly Point[], height?: number): Volume => ({ type: "prism", outline, height }),
};

/** A string, or a whole number from 0. */
export type Name = string | number;

/** What an area gives the ground. */
export interface AreaSettings {
  /** The area id. Default: the ground keeps its own. */
  id?: number;
  /** Up to 16 bits. Default: none. */
  flags?: number;
}

/** What a link is like. */
export interface LinkSettings {
  /** As a length of plain ground. Default: the link's own length. */
  cost?: number;
  /** How far an end may move to reach the mesh. */
  snap?: number;
  /** Default: it runs both ways. */
  oneWay?: boolean;
  /** Up to 255, for filters. Default: 0. */
  kind?: number;
  /** Bits that a filter avoids or requires, as it does those of the ground. With none, it always passes. Default: 0. */
  flags?: number;
  /** A number of your own, which paths and events give back. Default: 0. */
  id?: number;
}

/** A change for `NavMesh.edit`. An obstacle, an area or a link replaces what had its name. */
export type Edit =
  | { type: "obstacle"; name: Name; volume: Volume }
  | { type: "area"; name: Name; volume: Volume; settings: AreaSettings }
  | { type: "link"; name: Name; from: Point; to: Point; settings?: LinkSettings }
  | { type: "shift"; name: Name; offset: Point }
  | { type: "flags"; name: Name; flags: number }
  | { type: "enable"; name: Name; enabled: boolean }
  | { type: "remove"; name: Name }
  | { type: "clear" };

export const Edit = {
  /** Takes away the ground where the agent would touch a volume. */
  obstacle: (name: Name, volume: Volume): Edit => ({ type: "obstacle", name, volume }),
  /** Gives the ground in a volume an area id, flags or both. */
  area: (name: Name, volume: Volume, settings: AreaSettings): Edit => ({ type: "area", name, volume, settings }),
  /** Adds a way that is not a walk. */
  link: (name: Name, from: Point, to: Point, settings?: LinkSettings): Edit => ({
    type: "link",
    name,
    from,
    to,
    settings,
  }),
  /** Moves what has a name. */
  shift: (name: Name, offset: Point): Edit => ({ type: "shift", name, offset }),
  /** Sets an area's or a link's flags. */
  flags: (name: Name, flags: number): Edit => ({ type: "flags", name, flags }),
  /** Switches a link on or off. */
  enable: (name: Name, enabled: boolean): Edit => ({ type: "enable", name, enabled }),
  /** Takes away what has a name. */
  remove: (name: Name): Edit => ({ type: "remove", name }),
  /** Takes away every obstacle, area and link. */
  clear: (): Edit => ({ type: "clear" }),
};
