// The mesh's islands by colour, and the ones that are kept.

import type { Triple } from "waymesh/tools";

import { islandsOf } from "../derived/islands.js";
import { rounded } from "../document/edits.js";
import { withSettings } from "../document/project.js";
import { button, element, heading, hint, removeButton, row, swatch, table, tableRow } from "../page/dom.js";
import { counted, figure, place } from "../page/wording.js";
import { COLORS, islandColor } from "../view/colors.js";
import { dots } from "../view/shapes.js";
import { type Bench, NEEDS_LEVEL, type Tool } from "./tool.js";

const MOST_LISTED = 8;

export function islandsTool({ history, world, view }: Bench): Tool {
  const [layer, rows, rest] = [view.addLayer(), element("tbody"), hint("")];
  const [advice, kept] = [hint(""), element("ul", { className: "kept" })];
  let isChosen = false;

  const points = (): readonly Triple[] => world.project.settings.keepNear ?? [];
  const setPoints = (action: string, keepNear: Triple[]): void =>
    history.change(action, (project) =>
      withSettings(project, { keepNear: keepNear.length > 0 ? keepNear : undefined }),
    );

  function keep(point: Triple): void {
    const ground = world.footing(point);
    const isKept = ground && points().some((other) => world.mesh?.sameIsland(ground, other));
    if (!world.project.source.isMesh && !isKept) setPoints("keep an island", [...points(), rounded(ground ?? point)]);
  }

  function keptRow(point: Triple): HTMLElement {
    const name = `the island at ${place(point)}`;
    const others = (): Triple[] => points().filter((other) => other !== point);
    const remove = removeButton(name, () => setPoints(`stop keeping ${name}`, others()));
    return element("li", {}, row(element("span", {}, `Kept: ${place(point)}`), remove));
  }

  function update(): void {
    const { ground, project } = world;
    const islands = isChosen && ground ? islandsOf(ground, project.settings.up) : [];
    const [listed, others] = [islands.slice(0, MOST_LISTED), islands.slice(MOST_LISTED)];
    advice.textContent = project.source.isMesh
      ? `Islands are pruned in a bake. ${NEEDS_LEVEL}`
      : "Click an island to keep only what can be reached from it. Click other ground to keep that too.";
    rows.replaceChildren(
      ...listed.map(({ area, point }, rank) => {
        const action = project.source.isMesh || points().length > 0 ? "" : button("Keep", () => keep(point));
        return tableRow([swatch(islandColor(rank)), figure(rank + 1)], figure(area, 1), action);
      }),
    );
    const area = figure(
      others.reduce((sum, island) => sum + island.area, 0),
      1,
    );
    rest.textContent =
      others.length > 0 ? `And ${counted(others.length, "smaller one")}, with an area of ${area}.` : "";
    kept.replaceChildren(...points().map(keptRow));
    layer.show(dots(view.space.allToView(isChosen ? points().flat() : []), COLORS.good));
  }

  world.watch(() => [world.mesh, world.recipe], update);
  return {
    name: "Islands",
    hidesTraffic: true,
    coloring: "islands",
    panel: [heading("Ground that no walk joins"), advice, kept, table(["Island", "Area", ""], rows), rest],
    click: keep,
    setChosen(chosen) {
      isChosen = chosen;
      update();
    },
  };
}
