// The arrangements of groups. They are plain objects.

import type { FormationSettings } from "./settings.js";

/** How far to the right of the group's destination, and how far ahead. */
type Slot = readonly [right: number, ahead: number];

/** The arrangement in which a group moves and stands. */
export type Formation = { settings?: FormationSettings } & (
  | { type: "asTheyStand" | "line" | "column" | "square" | "wedge" }
  | { type: "files"; count: number }
  | { type: "slots"; slots: readonly Slot[] }
);

export const Formation = {
  /** The arrangement that its members have when it first sets off. */
  asTheyStand: (settings?: FormationSettings): Formation => ({ type: "asTheyStand", settings }),
  /** All abreast. */
  line: (settings?: FormationSettings): Formation => ({ type: "line", settings }),
  /** Each behind the other. */
  column: (settings?: FormationSettings): Formation => ({ type: "column", settings }),
  /** So many abreast, in as many ranks as that takes. */
  files: (count: number, settings?: FormationSettings): Formation => ({ type: "files", count, settings }),
  /** A filled box, about as wide as it is deep. */
  square: (settings?: FormationSettings): Formation => ({ type: "square", settings }),
  /** A filled triangle, with its tip ahead. */
  wedge: (settings?: FormationSettings): Formation => ({ type: "wedge", settings }),
  /** The game's own. Any more members follow in ranks. */
  slots: (slots: readonly Slot[], settings?: FormationSettings): Formation => ({ type: "slots", slots, settings }),
};
