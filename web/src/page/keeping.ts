// Brings back the last visit's work, and keeps each change for the next.

import { causeOf } from "../derived/errors.js";
import { History, type Timeline } from "../document/history.js";
import type { Project } from "../document/project.js";
import { Storage } from "../document/storage.js";
import { forget, tell } from "./messages.js";

/** While any work is not yet stored, the browser asks before it leaves the page. */
export async function keptHistory(first: () => Promise<Project>): Promise<History> {
  const storage = Storage.open();
  const stored = await storage.then((opened) => opened.load()).catch(warn);
  const history = new History(stored ?? { past: [], present: { action: "", project: await first() }, future: [] });
  let [sent, safe]: [Timeline, Timeline] = [history.timeline, history.timeline];

  async function keep(timeline: Timeline): Promise<void> {
    sent = timeline;
    await (await storage).save(timeline);
    safe = timeline;
    forget("storage");
  }

  history.onChange(() => {
    if (history.timeline !== sent) keep(history.timeline).catch(warn);
  });
  if (stored) keep(stored).catch(warn);
  addEventListener("beforeunload", (event) => {
    // What is being typed counts as a change once its field is left.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (history.timeline !== safe) event.preventDefault();
  });
  return history;
}

function warn(error: unknown): undefined {
  tell("storage", "warning", `The browser cannot keep your work, so download it before you leave: ${causeOf(error)}`);
}
