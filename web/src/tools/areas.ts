// Areas that are painted by clicking their corners.

import { Vector2 } from "three";
import type { Triple } from "waymesh/tools";

import { dot, moved } from "../derived/triples.js";
import { type Area, freeName, ofType, rounded } from "../document/edits.js";
import { button, heading, hint, row } from "../page/dom.js";
import { numberField } from "../page/fields.js";
import { areaColor } from "../view/colors.js";
import { dots, trail } from "../view/shapes.js";
import { coordinates, prismOf } from "../view/solids.js";
import { costTable } from "./costs.js";
import { EditList, type Form } from "./edit-list.js";
import { solidFields } from "./solid-fields.js";
import type { Bench, Tool } from "./tool.js";

/** A click this near to the first corner, as a fraction of half the screen, closes the outline. */
const CLOSING = 0.04;
/** An area reaches so many of the agent's heights under its lowest corner and over its highest. */
const REACH_HEIGHTS = 0.4;
const IDS = { min: "0", max: "255", step: "1" };

export function areasTool(bench: Bench): Tool {
  const { world, view } = bench;
  const [layer, list] = [view.addLayer(), new EditList(bench, "area", areaFields)];
  const finish = button("Finish", paint);
  let [corners, id, isChosen]: [Triple[], number, boolean] = [[], 1, false];

  function draw(): void {
    const [begun, areas] = [view.space.allToView(corners.flat()), isChosen ? ofType(world.project.edits, "area") : []];
    const outlines = areas.map((area) => {
      const { ring, height } = prismOf(area, view.space);
      const lift = Math.min(REACH_HEIGHTS * world.size.height, height / 2);
      const lifted = ring.map((corner) => corner.setY(corner.y + lift));
      return trail(coordinates([...lifted, ...lifted.slice(0, 1)]), areaColor(area.id ?? 0), 1.5);
    });
    layer.show(...outlines, trail(begun, areaColor(id), 2.5), dots(begun, areaColor(id), 9));
    finish.disabled = corners.length < 3;
  }

  function setCorners(points: Triple[]): void {
    corners = points;
    draw();
  }

  function paint(): void {
    const [{ up }, reach] = [world.project.settings, REACH_HEIGHTS * world.size.height];
    const heights = corners.map((corner) => dot(corner, up));
    const outline = corners.map((corner) => rounded(moved(corner, up, -reach)));
    const height = Number((Math.max(...heights) - Math.min(...heights) + 2 * reach).toPrecision(4));
    setCorners([]);
    list.add({ type: "area", name: freeName(world.project.edits, "area"), id, outline, height });
  }

  function closes(at: Vector2): boolean {
    const first = corners[0] && view.space.toView(corners[0]).project(view.camera);
    return corners.length >= 3 && first !== undefined && new Vector2(first.x, first.y).distanceTo(at) < CLOSING;
  }

  const idField = numberField("Paint area id", { ...IDS, value: String(id) }, (value) => {
    id = value;
    draw();
  });
  world.watch(() => [world.project.edits, view.space], draw);
  return {
    name: "Areas",
    panel: [
      heading("Paint roads and swamps"),
      hint("Click an outline's corners, and then the first again."),
      row(idField.element, finish),
      costTable(bench),
      list.element,
    ],
    click: (point, at) => (closes(at) ? paint() : setCorners([...corners, point])),
    setChosen(chosen) {
      isChosen = chosen;
      setCorners([]);
    },
    takeBack() {
      const had = corners.length > 0;
      setCorners(corners.slice(0, -1));
      return had;
    },
    cancel: () => setCorners([]),
  };
}

function areaFields(form: Form<Area>): HTMLElement[] {
  const id = numberField("Area id", { ...IDS, placeholder: "the ground's own" }, (value, isEmpty) =>
    form.change((area) => ({ ...area, id: isEmpty ? undefined : value })),
  );
  return [form.add(id, (area) => area.id), ...solidFields(form)];
}
