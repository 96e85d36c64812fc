// Changes to a mesh. They are plain objects, so they need no freeing and can be posted to a worker.

import type { AreaSettings, LinkSettings } from "./settings.js";
import type { Volume } from "./shape.js";
import type { AnyPoint } from "./values.js";

/** A string, or a whole number from 0. */
export type Name = string | number;

type Segment = readonly [AnyPoint, AnyPoint];

/** A change for `NavMesh.edit`. An obstacle, an area or a link replaces what had its name. */
export type Edit =
  | { type: "obstacle"; name: Name; volume: Volume }
  | { type: "area"; name: Name; volume: Volume; settings: AreaSettings }
  | { type: "link"; name: Name; from: AnyPoint; to: AnyPoint; settings?: LinkSettings }
  | { type: "linkEdges"; name: Name; from: Segment; to: Segment; settings?: LinkSettings }
  | { type: "shift"; name: Name; offset: AnyPoint }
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
  link: (name: Name, from: AnyPoint, to: AnyPoint, settings?: LinkSettings): Edit => ({
    type: "link",
    name,
    from,
    to,
    settings,
  }),
  /** Adds a link from any point of one segment to the point as far along another, as from a ledge to the ground. */
  linkEdges: (name: Name, from: Segment, to: Segment, settings?: LinkSettings): Edit => ({
    type: "linkEdges",
    name,
    from,
    to,
    settings,
  }),
  /** Moves what has a name. */
  shift: (name: Name, offset: AnyPoint): Edit => ({ type: "shift", name, offset }),
  /** Sets an area's or a link's flags. */
  flags: (name: Name, flags: number): Edit => ({ type: "flags", name, flags }),
  /** Switches a link on or off. */
  enable: (name: Name, enabled: boolean): Edit => ({ type: "enable", name, enabled }),
  /** Takes away what has a name. */
  remove: (name: Name): Edit => ({ type: "remove", name }),
  /** Takes away every obstacle, area and link. */
  clear: (): Edit => ({ type: "clear" }),
};
