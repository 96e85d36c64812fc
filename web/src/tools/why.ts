// Why a clicked spot is not walkable.

import type { Triple } from "waymesh";

import { element, hint } from "../dom.js";
import { fail } from "../messages.js";
import { COLORS, marker, trail } from "../view/shapes.js";
import { place, sentence } from "../wording.js";
import { type Bench, MARKER_HEIGHTS, NEEDS_LEVEL, type Tool } from "./tool.js";

export function whyTool({ world, view, bakery }: Bench): Tool {
  const [layer, verdict] = [view.addLayer(), element("p", { className: "verdict", role: "status", hidden: true })];
  let spot: Triple | undefined;
  let revision = 0;
  layer.visible = false;

  async function update(): Promise<void> {
    const [{ settings, size }, at, asked] = [world, spot, ++revision];
    layer.show();
    view.redraw();
    verdict.hidden = !at;
    verdict.textContent = settings ? "Looking…" : NEEDS_LEVEL;
    if (!at || !settings || !layer.visible) return;
    const finding = await bakery.ask("explain", settings, at);
    if (asked !== revision) return;
    const waist = at.map((coordinate, axis) => coordinate + ((settings.up[axis] ?? 0) * size.height) / 2);
    const isCarved = !finding && !world.mesh?.floorUnder(waist, size.height);
    const cause =
      finding?.message ??
      (isCarved ? "the bake has ground here, but an obstacle takes it away" : `the agent can stand at ${place(at)}`);
    const [heading, color] = finding || isCarved ? ["Not walkable", COLORS.bad] : ["Walkable", COLORS.good];
    verdict.replaceChildren(element("strong", {}, heading), `${sentence(cause)}.`);
    layer.show(
      marker(view.space.toView(at), MARKER_HEIGHTS * size.height, color),
      trail(view.space.allToView([...at, ...(finding?.point ?? at)]), color, 3),
    );
    view.redraw();
  }

  world.onChange(() => void update().catch(fail));
  return {
    name: "Why not?",
    panel: [element("h2", {}, "Why is there a hole here?"), hint("Click any spot of the level."), verdict],
    click(point) {
      spot = point;
      update().catch(fail);
    },
    setChosen(isChosen) {
      layer.visible = isChosen;
      update().catch(fail);
    },
    reset: () => (spot = undefined),
  };
}
