// The height above which the view is cut away. Each file and each up direction starts afresh.

import { faces, within } from "../derived/triples.js";
import type { World } from "../derived/world.js";
import { openingHeight } from "../view/roof.js";
import type { Viewport } from "../view/viewport.js";
import { find } from "./dom.js";
import { numberField } from "./fields.js";

const SAMPLES = 256;

export function offerCeiling(world: World, view: Viewport): void {
  const slider = find("#ceiling", HTMLInputElement);
  const field = numberField("Cut above", { placeholder: "none" }, (height, isEmpty) =>
    cut(isEmpty ? undefined : height),
  );
  /** Whether the level may still be cut open unasked. */
  let isUntouched = true;

  function cut(height: number | undefined): void {
    isUntouched = false;
    field.show(height);
    slider.value = String(height ?? slider.max);
    view.cutAbove(height);
  }

  function cutNear(height: number): void {
    const decimals = Math.min(20, Math.max(0, 1 - Math.floor(Math.log10(world.size.height))));
    cut(Number(height.toFixed(decimals)));
  }

  slider.before(field.element);
  slider.oninput = () => {
    if (slider.valueAsNumber > Number(slider.max) - Number(slider.step) / 2) cut(undefined);
    else cutNear(slider.valueAsNumber);
  };
  world.watch(
    () => [view.space],
    () => {
      const { bounds, height } = view.space;
      const [low, step] = [bounds.min.y + height, (bounds.max.y - bounds.min.y || 1) / 200];
      Object.assign(slider, { min: low, max: low + 201 * step, step });
      cut(undefined);
      isUntouched = true;
    },
  );
  world.watch(
    () => [world.mesh],
    () => {
      const [{ ground, triangles, size }, { space }] = [world, view];
      if (!isUntouched || !ground || !triangles) return;
      isUntouched = false;
      // By triangles and not by area, so that the vast floor of a sky box does not outweigh the rooms.
      const all = faces(ground.triangles);
      const some = all.filter((_, number) => number % Math.ceil(all.length / SAMPLES) === 0);
      const spots = some.map((face) => space.toView(within(face)));
      const height = openingHeight(space.allToView(triangles), spots, size.height);
      if (height !== undefined) cutNear(height + space.height);
    },
  );
}
