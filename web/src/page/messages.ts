// Errors and warnings, over the view. Those of one topic are replaced together, so none outlasts its cause.

import { causeOf } from "../derived/errors.js";
import type { World } from "../derived/world.js";
import { element, find, removeButton } from "./dom.js";
import { reworded } from "./rewording.js";
import { sentence } from "./wording.js";

const list = find("#messages", HTMLElement);

type Topic = "file" | "advice" | "bake" | "patience" | "storage" | "page";

/** After so long, a bake that has ten times as long to go gets a warning. */
const PATIENCE_MILLISECONDS = 3000;

export function tell(topic: Topic, kind: "error" | "warning" | "note", ...texts: string[]): void {
  forget(topic);
  for (const text of texts) {
    const message = element("div", { className: `${kind} ${topic}` }, element("span", {}, text));
    message.append(removeButton("this message", () => message.remove()));
    list.append(message);
  }
}

export function forget(topic: Topic): void {
  for (const message of list.querySelectorAll(`.${topic}`)) message.remove();
}

export function fail(error: unknown): void {
  tell("page", "error", sentence(causeOf(error)));
}

export function tellOfBakes(world: World): void {
  const worded = (text: string): string => sentence(reworded(text, world.project.settings));
  let started = 0;
  world.watch(
    () => [world.warnings],
    () => tell("advice", "warning", ...world.warnings.map(worded)),
  );
  world.watch(
    () => [world.recipe, world.bake.state],
    () => {
      started = performance.now();
      forget("patience");
      tell("bake", "error", ...(world.bake.state === "refused" ? [worded(causeOf(world.bake.error))] : []));
    },
  );
  world.watch(
    () => [world.bake],
    () => {
      const [elapsed, fraction] = [
        performance.now() - started,
        world.bake.state === "running" ? world.bake.fraction : 1,
      ];
      if (fraction === undefined || elapsed < PATIENCE_MILLISECONDS) return;
      if (elapsed * (1 - fraction) < 10 * PATIENCE_MILLISECONDS * fraction) return;
      started = Infinity;
      const advice = "this bake will take long; check that the agent is in the level's unit, or a larger cell may help";
      tell("patience", "warning", worded(advice));
    },
  );
}
