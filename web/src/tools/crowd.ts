// A crowd that gathers at one click and walks to the next. It goes on under the other tools.

import type { Triple } from "waymesh/tools";

import { button, element, heading, hint, row, tableRow } from "../page/dom.js";
import { choiceField, numberField } from "../page/fields.js";
import { figure } from "../page/wording.js";
import { endMarks, footingOrWhy } from "./ends.js";
import type { Bench, Tool } from "./tool.js";
import { type Kind, KINDS, Troop } from "./troop.js";
import { Verdict } from "./verdict.js";

const STATES = { idle: "Standing", pending: "Planning", moving: "Walking", arrived: "Arrived", no_path: "No path" };
/** A slow frame counts for no more, so that a tab that was hidden does not jump. */
const LONGEST_SECONDS = 0.25;

export function crowdTool(bench: Bench): Tool {
  const { world, view } = bench;
  const [bodies, marks, verdict] = [
    view.addLayer(view.traffic),
    view.addLayer(view.traffic),
    new Verdict(bench, view.traffic),
  ];
  const [rows, room] = [element("tbody"), element("p", { className: "asleep" })];
  let [kind, count, pace]: [Kind, number, number] = ["walkers", 24, 1];
  let [start, goal]: (Triple | undefined)[] = [];
  let troop: Troop | undefined;
  /** Where the troop was sent, until the verdict has told why some cannot get there. */
  let unexplained: Triple | undefined;
  let frame: number | undefined;

  /** A new bake is for another agent, so the crowd is made anew. */
  function gather(): void {
    troop?.crowd.free();
    verdict.say();
    const [{ mesh, size, filter }, footing] = [world, start && footingOrWhy(world, verdict, "start", start)];
    troop = mesh && footing && new Troop(mesh, view.space, { kind, count, start: footing, size, filter });
    const present = troop?.agents.length ?? count;
    room.textContent = present < count ? `This island has room for only ${figure(present)} of ${figure(count)}.` : "";
    bodies.show(...(troop?.objects ?? []));
    send();
  }

  function send(): void {
    marks.show(...endMarks(view.space, troop ? undefined : start, goal));
    if (troop) verdict.say();
    unexplained = troop && goal && footingOrWhy(world, verdict, "goal", goal);
    if (unexplained) troop?.goTo(unexplained);
    wake();
  }

  function followEdits(): void {
    if (!troop || !world.mesh) {
      gather();
      return;
    }
    troop.crowd.mesh = world.mesh;
    const { filter } = world;
    for (const agent of troop.agents) agent.configure({ filter });
    send();
  }

  function step(seconds: number): void {
    frame = undefined;
    for (let time = 0; time < pace; time++) troop?.crowd.step(seconds);
    troop?.pose();
    view.redraw();
    const states = troop?.agents.map((agent) => agent.state) ?? [];
    const counts = Object.entries(STATES).map(
      ([state, name]) => [name, states.filter((own) => own === state).length] as const,
    );
    rows.replaceChildren(
      ...counts.filter(([, many]) => many > 0).map(([name, many]) => tableRow([name], figure(many))),
    );
    if (states.includes("moving") || states.includes("pending")) wake();
    if (!states.includes("pending")) explain(states.indexOf("no_path"));
  }

  function explain(stranded: number): void {
    const [from, to] = [troop?.agents[stranded]?.position, unexplained];
    if (!from || !to) return;
    unexplained = undefined;
    const isOpen = world.mesh?.path(from, to, { filter: world.filter }).status === "complete";
    if (isOpen) verdict.say("No path", "A walker would get there, but these find no room to turn or to pass.");
    else verdict.explainWay("No path", from, to);
  }

  function wake(): void {
    const asked = performance.now();
    frame ??= requestAnimationFrame(() => step(Math.min((performance.now() - asked) / 1000, LONGEST_SECONDS)));
  }

  function dismiss(): void {
    start = goal = undefined;
    gather();
  }

  const kindField = choiceField("Kind", KINDS, (chosen) => {
    kind = chosen;
    gather();
  });
  const countField = numberField("Agents", { value: String(count), min: "1", max: "10000", step: "1" }, (value) => {
    count = value;
    gather();
  });
  const paceField = choiceField("Time", { 1: "Real", 4: "4 times", 16: "16 times" }, (value) => (pace = Number(value)));
  world.watch(() => [world.mesh, world.bake.state, world.project.costs], followEdits);
  return {
    name: "Crowd",
    panel: [
      heading("Send a crowd"),
      hint("Click where they gather, then where they go. Each further click sends them on."),
      kindField.element,
      row(countField.element, paceField.element),
      button("Dismiss", dismiss),
      room,
      verdict.element,
      element("table", {}, rows),
    ],
    click(point) {
      [start, goal] = troop ? [start, point] : [point];
      if (troop) send();
      else gather();
    },
    cancel: dismiss,
  };
}
