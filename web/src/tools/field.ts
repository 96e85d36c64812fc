// A flow field to a clicked goal: its cost as colour, and its way as arrows.

import { BufferAttribute, Color, DataTexture, type Mesh, type Object3D, SRGBColorSpace, type Vector3 } from "three";
import { Field, type Flow, type Triple } from "waymesh/tools";

import { type Flows, sampleFlows } from "../derived/flows.js";
import { element, heading, hint, swatch } from "../page/dom.js";
import { figure, place } from "../page/wording.js";
import { COLORS, COST_BANDS } from "../view/colors.js";
import { LIFT_HEIGHTS } from "../view/scenery.js";
import { lines, PAINT, showThrough, surface } from "../view/shapes.js";
import { arrowhead, coordinates } from "../view/solids.js";
import type { Space } from "../view/space.js";
import { endMarks, footingOrWhy } from "./ends.js";
import type { Bench, Tool } from "./tool.js";
import { Verdict } from "./verdict.js";

const BANDS = bandTexture();

export function fieldTool(bench: Bench): Tool {
  const { world, view } = bench;
  const [layer, verdict, legend] = [view.addLayer(), new Verdict(bench), element("div", { className: "legend" })];
  let goal: Triple | undefined;
  let isChosen = false;

  function update(): void {
    const [{ mesh, ground, filter, size }, { space }, at] = [world, view, isChosen ? goal : undefined];
    verdict.say(undefined, ...(at ? [`Goal: ${place(at)}`] : []));
    legend.replaceChildren();
    layer.show(...endMarks(space, undefined, at));
    const footing = at && footingOrWhy(world, verdict, "goal", at);
    if (!mesh || !ground || !footing) return;
    const field = Field.of(mesh, [footing], { filter });
    const flows = sampleFlows(ground, field, filter, 0.3 * size.height);
    field.free();
    const dearest = flows.corners.reduce((most, { cost }) => Math.max(most, cost), 0);
    layer.position.y = 1.5 * LIFT_HEIGHTS * size.height;
    layer.show(
      showThrough(bands(flows, dearest, space), size.climb),
      arrows(flows, space),
      ...endMarks(space, undefined, at),
    );
    const scale = element("div", {}, ...COST_BANDS.map(swatch));
    legend.append(scale, element("span", {}, "0"), element("span", {}, `Cost ${figure(dearest, 1)}`));
  }

  function setGoal(point?: Triple): void {
    goal = point;
    update();
  }

  world.watch(() => [world.mesh, world.bake.state, world.project.costs, view.space], update);
  return {
    name: "Field",
    hidesTraffic: true,
    coloring: "grey",
    panel: [
      heading("The way from everywhere"),
      hint("Click a goal. Colour is the cost of getting there, and arrows show the way. Grey ground has none."),
      verdict.element,
      legend,
    ],
    click: setGoal,
    setChosen(chosen) {
      isChosen = chosen;
      update();
    },
    cancel: () => setGoal(),
  };
}

/** The cost is a place in a texture, so the bands have sharp edges within a triangle. */
function bands({ corners }: Flows, dearest: number, space: Space): Mesh {
  const ground = surface(space.allToView(corners.flatMap(({ point }) => point)), {
    ...PAINT,
    opacity: 0.9,
    map: BANDS,
  });
  const places = new Float32Array(corners.flatMap(({ cost }) => [cost / (dearest || 1), 0]));
  ground.geometry.setAttribute("uv", new BufferAttribute(places, 2));
  ground.renderOrder = -1;
  return ground;
}

function arrows({ arrows, spacing }: Flows, space: Space): Object3D {
  const strokes = ({ point, next }: Flow): Vector3[] => {
    const tail = space.toView(point);
    const tip = space
      .toView(next)
      .sub(tail)
      .clampLength(0, 0.6 * spacing)
      .add(tail);
    return [tail, tip, ...arrowhead(tail, tip, 0.35 * tail.distanceTo(tip))];
  };
  const drawn = lines(coordinates(arrows.flatMap(strokes)), COLORS.ink, 1.2);
  drawn.position.y = 0.05 * spacing;
  return drawn;
}

function bandTexture(): DataTexture {
  const bytes = COST_BANDS.flatMap((band) => [...new Color(band).convertLinearToSRGB().multiplyScalar(255), 255]);
  const texture = new DataTexture(new Uint8Array(bytes), COST_BANDS.length, 1);
  return Object.assign(texture, { colorSpace: SRGBColorSpace, needsUpdate: true });
}
