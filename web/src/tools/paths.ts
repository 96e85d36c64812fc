// A start and a goal, and each search's path between them.

import type { Path, Triple } from "waymesh";

import { element, hint, swatch, tableRow } from "../dom.js";
import { fail } from "../messages.js";
import { COLORS, marker, trail } from "../view/shapes.js";
import { figure, place, sentence } from "../wording.js";
import { type Bench, MARKER_HEIGHTS, type Tool } from "./tool.js";

/** Each is drawn over the wider ones after it, so that all show where they run together. */
const SEARCHES = [
  { algorithm: "exact", name: "Exact", color: "#e8590c", pixels: 3 },
  { algorithm: "astar", name: "A*", color: "#fff", pixels: 5 },
  { algorithm: "dijkstra", name: "Dijkstra", color: "#f2c037", pixels: 7 },
  { algorithm: "greedy", name: "Greedy", color: "#364152", pixels: 9 },
] as const;

export function pathsTool({ world, view, bakery }: Bench): Tool {
  const layer = view.addLayer();
  const [rows, verdict] = [element("tbody"), element("div", { className: "verdict", role: "status" })];
  const heads = ["Search", "Length", "Longer by"].map((head) => element("th", { scope: "col" }, head));
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), rows);
  let ends: Triple[] = [];
  let revision = 0;

  function update(): void {
    const [{ mesh, size }, [from, to], asked] = [world, ends, ++revision];
    const found =
      mesh && from && to
        ? SEARCHES.map((search) => ({ ...search, path: mesh.path(from, to, { algorithm: search.algorithm }) }))
        : [];
    const best = found[0]?.path;
    layer.show(
      ...ends.map((end, number) =>
        marker(view.space.toView(end), MARKER_HEIGHTS * size.height, number ? COLORS.bad : COLORS.good),
      ),
      ...found.map(({ path, color, pixels }, rank) =>
        trail(view.space.allToView(path.points), color, pixels, found.length - rank),
      ),
    );
    view.redraw();
    table.hidden = best?.status !== "complete";
    rows.replaceChildren(
      ...found.map(({ name, color, path }) =>
        tableRow([swatch(color), name], figure(path.planLength, 2), excess(path, best)),
      ),
    );
    verdict.hidden = !from;
    const row = (name: string, end?: Triple): HTMLElement =>
      element("div", {}, `${name}: ${end ? place(end) : "click one"}`);
    verdict.replaceChildren(row("Start", from), row("Goal", to));
    if (!best || !table.hidden || !from || !to) return;
    verdict.replaceChildren(element("strong", {}, "No path"));
    if (!world.settings) return;
    bakery.ask("explainBetween", world.settings, from, to).then((finding) => {
      if (asked === revision) verdict.append(finding ? `${sentence(finding.message)}.` : "An obstacle is in the way.");
    }, fail);
  }

  world.onChange(update);
  return {
    name: "Paths",
    panel: [
      element("h2", {}, "Compare the searches"),
      hint("Click a start, then a goal. Lengths are seen from above."),
      verdict,
      table,
    ],
    click(point) {
      ends = ends.length === 1 ? [...ends, point] : [point];
      update();
    },
    reset: () => (ends = []),
  };
}

function excess(path: Path, best: Path | undefined): string {
  return best && path !== best && best.planLength > 0
    ? `${figure(100 * (path.planLength / best.planLength - 1), 1)}%`
    : "–";
}
