// Links between two clicked points.

import type { Triple } from "waymesh";

import { element, hint, removeButton } from "../dom.js";
import { COLORS, marker } from "../view/shapes.js";
import { place, sentence } from "../wording.js";
import type { Link } from "../world.js";
import { type Bench, MARKER_HEIGHTS, type Tool } from "./tool.js";

export function linksTool({ world, view }: Bench): Tool {
  const [layer, list] = [view.addLayer(), element("ul", { className: "list" })];
  const oneWay = element("input", { type: "checkbox" });
  let start: Triple | undefined;

  function item(link: Link): HTMLElement {
    const remove = removeButton(link.name, () => {
      world.links = world.links.filter((other) => other !== link);
      world.applyEdits();
    });
    const ends = hint(`${place(link.from)} ${link.oneWay ? "→" : "↔"} ${place(link.to)}`);
    return element("li", { className: "row" }, element("div", {}, sentence(link.name), ends), remove);
  }

  function update(): void {
    const ends = [...world.links.flatMap(({ from, to }) => [from, to]), ...(start ? [start] : [])];
    layer.show(
      ...ends.map((end) => marker(view.space.toView(end), 0.7 * MARKER_HEIGHTS * world.size.height, COLORS.link)),
    );
    list.replaceChildren(...world.links.map(item));
    view.redraw();
  }

  world.onChange(update);
  return {
    name: "Links",
    panel: [
      element("h2", {}, "Add a jump or a ladder"),
      hint("Click where a link starts, then where it ends. Each end goes to the nearest ground."),
      element("label", {}, oneWay, " New links run one way"),
      list,
    ],
    click(point) {
      const end = world.mesh?.nearest(point);
      if (start && end) world.links.push({ name: world.newName("link"), from: start, to: end, oneWay: oneWay.checked });
      start = start ? undefined : end;
      world.applyEdits();
    },
    reset: () => (start = undefined),
  };
}
