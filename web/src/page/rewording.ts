// The library's messages speak of its own settings. Here they come to name only what the page has.

import type { Settings } from "../document/project.js";

type Change = readonly [theirs: string | RegExp, ours: string];

const ALWAYS: Change[] = [
  [/^max_error\b/, "outline error"],
  [/^max_edge_length\b/, "longest edge"],
  [/\btile_size\b/, "tile size"],
  [/^min_island_area\b/, "least island area"],
  [/^gap is\b/, "bridge gaps is"],
  [/a `gap` of (\S+) bridges it/, "it closes if Bridge gaps is $1"],
  ["cell, tile size or limit of cells", "cell or tile size"],
  ["the default method", "the hybrid method"],
  ["skip it by name", "hide it in the list of parts"],
  ["skip or delete it", "hide or delete it"],
  ["leave fewer parts out", "hide fewer parts"],
  ["has no point to keep the ground near", "is not one of those that are kept"],
  ["give that file too", "open the two together"],
];

const WITHOUT_CELLS: Change[] = [
  [/, or a larger cell.*/, ""],
  ["larger cell or tile size", "larger tile size"],
  ["radius, cell or", "radius or"],
];

export function reworded(message: string, settings?: Settings): string {
  const changes = settings?.method === "voxel" ? ALWAYS : [...ALWAYS, ...WITHOUT_CELLS];
  return changes.reduce((text, [theirs, ours]) => text.replace(theirs, ours), message);
}
