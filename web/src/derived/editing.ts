// Puts a project's edits on its mesh. One that cannot apply sleeps: it stays in the project, and is tried again each time.

import { editFromJson, type NavMesh, type Summary } from "waymesh/tools";

import { type Edit, ofType, type Solid, type Step, stepsOf, stepsToJson } from "../document/edits.js";
import { causeOf } from "./errors.js";
import { moved } from "./triples.js";

export interface Edited {
  mesh: NavMesh;
  /** What makes it of the mesh that was baked or opened. */
  steps: Step[];
  /** Each with the cause. */
  asleep: Map<Edit, string>;
}

/** The edits that the first mesh holds already stay in it, so a file that is not changed keeps its bytes. */
export function applyEdits(first: NavMesh, summary: Summary, held: readonly Edit[], edits: readonly Edit[]): Edited {
  const now = new Set(edits);
  const kept = held.filter((edit) => now.has(edit));
  let made = remade(first, held, kept, edits);
  // A link cannot be added under an obstacle, so those that the file has may have to make way for it.
  if (ofType([...made.refused.keys()], "link").length > 0 && ofType(kept, "obstacle").length > 0) {
    made.mesh.free();
    made = remade(
      first,
      held,
      kept.filter(({ type }) => type !== "obstacle"),
      edits,
    );
  }
  const { mesh, steps, refused } = made;
  const before = new Set(held);
  const idle = idleObstacles(
    first,
    summary,
    edits.filter((edit) => !before.has(edit) && !refused.has(edit)),
  );
  return { mesh, steps, asleep: new Map([...coveredLinks(mesh, edits), ...idle, ...refused]) };
}

function remade(
  first: NavMesh,
  held: readonly Edit[],
  kept: Edit[],
  edits: readonly Edit[],
): Omit<Edited, "asleep"> & { refused: Map<Edit, string> } {
  const [mesh, stays] = [first.copy(), new Set(kept)];
  const removals = held.filter((edit) => !stays.has(edit)).map(({ name }) => ({ remove: name }));
  editFromJson(mesh, stepsToJson(removals));
  // Links go first, so that an obstacle on an end only puts one to sleep in the mesh, and the game can wake it.
  const added = edits.filter((edit) => !stays.has(edit));
  const ordered = [...ofType(added, "link"), ...added.filter(({ type }) => type !== "link")];
  const refused = add(mesh, ordered);
  return { mesh, refused, steps: [...removals, ...ordered.filter((edit) => !refused.has(edit)).flatMap(stepsOf)] };
}

/** Adds the edits that the mesh takes, and gives the others. */
function add(mesh: NavMesh, edits: readonly Edit[]): Map<Edit, string> {
  try {
    editFromJson(mesh, stepsToJson(edits.flatMap(stepsOf)));
    return new Map();
  } catch (error) {
    const half = edits.length >> 1;
    if (half === 0) return new Map(edits.map((edit) => [edit, shortened(causeOf(error))]));
    return new Map([...add(mesh, edits.slice(0, half)), ...add(mesh, edits.slice(half))]);
  }
}

function coveredLinks(mesh: NavMesh, edits: readonly Edit[]): [Edit, string][] {
  if (ofType(edits, "obstacle").length === 0) return [];
  const trial = mesh.copy();
  const covered = add(trial, ofType(edits, "link"));
  trial.free();
  return [...covered.keys()].map((link) => [link, "an obstacle covers one of its ends"]);
}

/** Cylinders that have no ground within the box that they could take it from. */
function idleObstacles(mesh: NavMesh, { up, radius: kept, agent }: Summary, edits: readonly Edit[]): [Edit, string][] {
  const isIdle = ({ base, radius, height }: NonNullable<Solid["cylinder"]>): boolean => {
    const corners = [-(agent?.height ?? height), height].map((rise) => moved(base, up, rise));
    const corner = (pick: typeof Math.min, sign: number): number[] =>
      up.map(
        (part, axis) =>
          pick(...corners.map((each) => each[axis] ?? 0)) + sign * (radius + kept) * Math.sqrt(1 - part ** 2),
      );
    return mesh.polygons({ low: corner(Math.min, -1), high: corner(Math.max, 1) }).length === 0;
  };
  return ofType(edits, "obstacle")
    .filter(({ cylinder }) => cylinder && isIdle(cylinder))
    .map((edit) => [edit, "it touches no ground"]);
}

/** Without the step and the name that a file's error starts with. */
function shortened(message: string): string {
  if (message.endsWith("larger snap")) return "one of its ends is off the mesh";
  return message.replace(/^.*?(link|obstacle|area) ("(\\.|[^"\\])*"|\d+)(?<colon>:)? /, (...[, , , , colon]) =>
    colon ? "" : "it ",
  );
}
