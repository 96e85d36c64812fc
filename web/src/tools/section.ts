// The cross-section of a stage: a pane in the view, and its picture under the view.

import { DoubleSide, Vector3 } from "three";
import type { Triple } from "waymesh";

import { element, find } from "../dom.js";
import { fail } from "../messages.js";
import { surface } from "../view/shapes.js";
import { place } from "../wording.js";
import type { Bench } from "./tool.js";

interface CrossSection {
  direction: HTMLElement;
  show: (stage: number | undefined) => Promise<void>;
  moveTo: (point: Triple | undefined) => void;
}

export function crossSection({ world, view, bakery }: Bench): CrossSection {
  const [layer, frame, picture] = [
    view.addLayer(),
    find("#section", HTMLElement),
    find("#section img", HTMLImageElement),
  ];
  const isTurned = element("input", { type: "checkbox", onchange: () => void show(shown).catch(fail) });
  let [through, shown, revision]: [Triple | undefined, number | undefined, number] = [undefined, undefined, 0];

  async function show(stage: number | undefined): Promise<void> {
    const asked = ++revision;
    shown = stage;
    frame.hidden = stage === undefined;
    layer.show();
    view.redraw();
    if (stage === undefined || !world.settings) return;
    const { min, max } = view.space.bounds;
    const middle = through ? view.space.toView(through) : min.clone().lerp(max, 0.5);
    const corner = (end: Vector3, y: number): Vector3 =>
      isTurned.checked ? new Vector3(middle.x, y, end.z) : new Vector3(end.x, y, middle.z);
    const corners = [corner(min, min.y), corner(max, min.y), corner(max, max.y), corner(min, max.y)];
    const look = { color: "#0f6cbd", transparent: true, opacity: 0.22, side: DoubleSide, depthWrite: false };
    layer.show(
      surface(new Float32Array(corners.flatMap((each) => each.toArray())), look, new Uint32Array([0, 1, 2, 0, 2, 3])),
    );
    const [from, to] = [view.space.toLevel(corner(min, middle.y)), view.space.toLevel(corner(max, middle.y))];
    const drawing = await bakery.ask("section", world.settings, stage, from, to);
    if (asked !== revision) return;
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(new Blob([drawing], { type: "image/svg+xml" }));
    picture.alt = `The cross-section of stage ${String(stage + 1)}, from ${place(from)} to ${place(to)}`;
  }

  return {
    direction: element("label", {}, isTurned, " Cut the other way"),
    show,
    moveTo(point) {
      through = point;
      show(shown).catch(fail);
    },
  };
}
