// The ten stages of the voxel bake, in 3D and in a cross-section.

import type { StageSummary } from "waymesh/tools";

import { element, hint, swatch, tableRow } from "../dom.js";
import { fail } from "../messages.js";
import { coloredSurface, hairlines } from "../view/shapes.js";
import { duration, figure, sentence } from "../wording.js";
import { crossSection } from "./section.js";
import { type Bench, NEEDS_LEVEL, type Tool } from "./tool.js";

export function stagesTool(bench: Bench): Tool {
  const { world, view, scenery, bakery } = bench;
  const [layer, list, facts] = [
    view.addLayer(),
    element("fieldset", { className: "stages", ariaLabel: "Stage" }),
    element("section"),
  ];
  const section = crossSection(bench);
  let [stage, revision, isChosen] = [0, 0, false];

  function choice(summary: StageSummary, number: number): HTMLElement {
    const radio = element("input", { type: "radio", name: "stage", checked: number === stage });
    radio.onchange = () => {
      stage = number;
      update(false).catch(fail);
    };
    const time = element("span", { className: "quiet" }, duration(summary.milliseconds));
    return element("label", {}, radio, `${String(number + 1)}. ${sentence(summary.name)}`, time);
  }

  async function update(isNewBake: boolean): Promise<void> {
    const [settings, asked] = [isChosen ? world.settings : undefined, ++revision];
    if (!settings) {
      layer.show();
      scenery.setFaint(false);
      list.replaceChildren(hint(world.settings ? "Baking stage by stage…" : NEEDS_LEVEL));
      facts.replaceChildren();
      await section.show(undefined);
      return;
    }
    const [summaries, { triangles, colors, lines }] = await Promise.all([
      bakery.ask("summaries", settings),
      bakery.ask("geometry", settings, stage),
    ]);
    const summary = summaries[stage];
    if (asked !== revision || !summary) return;
    if (isNewBake || !list.querySelector("input")) list.replaceChildren(...summaries.map(choice));
    facts.replaceChildren(
      element("table", {}, ...summary.counts.map(({ name, count }) => tableRow([sentence(name)], figure(count)))),
      ...summary.legend.map(({ color, meaning }) =>
        element("p", {}, swatch(`rgb(${color.join(" ")})`), sentence(meaning)),
      ),
      ...(settings.method === "voxel"
        ? []
        : [hint("These are the stages of a bake with voxels. Choose that method to see its mesh too.")]),
    );
    layer.show(
      coloredSurface(view.space.allToView(triangles), colors),
      hairlines(view.space.allToView(lines), "#1f2833", 0.8),
    );
    scenery.setFaint(true);
    await section.show(stage);
  }

  world.onChange(() => void update(true).catch(fail));
  return {
    name: "Stages",
    panel: [
      element("h2", {}, "The bake, step by step"),
      hint("Click the level to move the cross-section."),
      list,
      facts,
      section.direction,
    ],
    click: section.moveTo,
    setChosen(chosen) {
      isChosen = chosen;
      update(true).catch(fail);
    },
    reset: () => section.moveTo(undefined),
  };
}
