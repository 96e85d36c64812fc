// The ten stages of the voxel bake, in 3D and in a cross-section. What is shown is always of the stage that is named.

import { Vector3 } from "three";
import type { StageSummary, Triple } from "waymesh/tools";

import { Assistant } from "../derived/assistant.js";
import { causeOf } from "../derived/errors.js";
import { Latest } from "../derived/latest.js";
import type { Jobs } from "../derived/worker.js";
import { element, heading, hint, swatch, tableRow } from "../page/dom.js";
import { reworded } from "../page/rewording.js";
import { duration, figure, sentence } from "../page/wording.js";
import { COLORS } from "../view/colors.js";
import { coloredSurface, hairlines } from "../view/shapes.js";
import { crossSection } from "./section.js";
import { type Bench, NEEDS_LEVEL, type Tool } from "./tool.js";

export function stagesTool(bench: Bench): Tool {
  const { world, view, scenery } = bench;
  const [layer, assistant, latest] = [view.addLayer(), new Assistant(), new Latest()];
  const [list, facts] = [element("fieldset", { className: "stages", ariaLabel: "Stage" }), element("section")];
  const section = crossSection(bench, assistant);
  let [stage, isChosen, isOfPart] = [0, false, false];
  let near: Triple = [0, 0, 0];
  let through: Triple | undefined;

  function choice(summary: StageSummary, number: number): HTMLElement {
    const radio = element("input", { type: "radio", name: "stage", checked: number === stage });
    radio.onchange = () => {
      stage = number;
      load();
    };
    const time = element("span", { className: "quiet" }, duration(summary.milliseconds));
    return element("label", {}, radio, `${String(number + 1)}. ${sentence(summary.name)}`, time);
  }

  function show({ summaries, geometry, isWhole }: Awaited<ReturnType<Jobs["stage"]>>): void {
    const { triangles, colors, lines } = geometry;
    const colorOf = (at: number): number => colors.subarray(3 * at, 3 * at + 3).reduce((hex, byte) => 256 * hex + byte);
    if (!list.querySelector("input")) list.replaceChildren(...summaries.map(choice));
    isOfPart = !isWhole;
    facts.replaceChildren(...factsOf(summaries[stage], world.project.settings.method === "voxel", isWhole));
    layer.show(
      coloredSurface(view.space.allToView(triangles), colorOf),
      hairlines(view.space.allToView(lines), COLORS.ink, 0.8),
    );
    scenery.coloring = "none";
    section.show({ recipe: { ...world.recipe, near }, stage, through: through ?? near });
  }

  function load(): void {
    layer.show();
    facts.replaceChildren();
    section.clear();
    latest.ask(
      () => assistant.ask("stage", { ...world.recipe, near }, stage),
      show,
      (error) => stop(`There are no stages: ${reworded(causeOf(error), world.project.settings)}.`),
    );
  }

  function stop(text: string): void {
    latest.forget();
    layer.show();
    list.replaceChildren(hint(text));
    facts.replaceChildren();
    section.show(undefined);
    if (isChosen) scenery.coloring = "areas";
  }

  function restart(): void {
    const { isMesh } = world.project.source;
    const middle = view.space.toLevel(new Vector3());
    near = through ?? world.mesh?.nearest(middle) ?? middle;
    assistant.interrupt();
    stop(isMesh ? NEEDS_LEVEL : "Baking stage by stage…");
    if (isChosen && !isMesh) load();
  }

  function moveTo(point?: Triple): void {
    through = point;
    if (point && !isOfPart && list.querySelector("input"))
      section.show({ recipe: { ...world.recipe, near }, stage, through: point });
    else restart();
  }

  world.watch(() => [world.recipe], restart);
  return {
    name: "Stages",
    hidesTraffic: true,
    panel: [heading("The bake, step by step"), hint("Click the level to move the cross-section."), list, facts],
    click: moveTo,
    setChosen(chosen) {
      isChosen = chosen;
      restart();
    },
    cancel: () => moveTo(),
  };
}

function factsOf(summary: StageSummary | undefined, isOfThisMesh: boolean, isWhole: boolean): HTMLElement[] {
  const { counts = [], legend = [] } = summary ?? {};
  return [
    element("table", {}, ...counts.map(({ name, count }) => tableRow([sentence(name)], figure(count)))),
    ...legend.map(({ color, meaning }) => element("p", {}, swatch(`rgb(${color.join(" ")})`), sentence(meaning))),
    ...(isWhole ? [] : [hint("The level is large, so this is only the part round the cross-section.")]),
    ...(isOfThisMesh ? [] : [hint("This is a bake with voxels, and not that of your mesh.")]),
  ];
}
