// Puts the inspector together, and opens the courtyard.

import { Vector3 } from "three";
import { init } from "waymesh";

import { Bakery } from "./bakery.js";
import courtyard from "./courtyard.obj?raw";
import { find } from "./dom.js";
import { offerResults, onFile } from "./files.js";
import { fail } from "./messages.js";
import { Project } from "./project.js";
import { onSettingsChange } from "./settings.js";
import { crowdTool } from "./tools/crowd.js";
import { linksTool } from "./tools/links.js";
import { obstaclesTool } from "./tools/obstacles.js";
import { pathsTool } from "./tools/paths.js";
import { stagesTool } from "./tools/stages.js";
import { addTabs } from "./tools/tabs.js";
import type { Bench, Tool } from "./tools/tool.js";
import { whyTool } from "./tools/why.js";
import { listen } from "./view/pointer.js";
import { Scenery } from "./view/scenery.js";
import { Viewport } from "./view/viewport.js";
import { place } from "./wording.js";
import { World } from "./world.js";

async function main(): Promise<void> {
  const canvas = find("#view", HTMLCanvasElement);
  const view = new Viewport(canvas);
  const bench = { world: new World(), view, scenery: new Scenery(view), bakery: new Bakery() };
  await init();

  bench.world.onChange(() => bench.scenery.showMesh(bench.world.mesh, bench.world.size.height));
  const tools = [
    pathsTool(bench),
    obstaclesTool(bench),
    linksTool(bench),
    crowdTool(bench),
    whyTool(bench),
    stagesTool(bench),
  ] as const;
  connectView(canvas, bench, addTabs(tools));

  const project = new Project(bench, tools);
  onSettingsChange(() => void project.bake());
  onFile((file) => void project.open(file));
  offerResults(bench.world, () => project.fileName);
  await project.open(new File([courtyard], "courtyard.obj"));
}

function connectView(canvas: HTMLCanvasElement, { world, view, scenery }: Bench, chosen: () => Tool): void {
  const [readout, ceiling] = [find("#pointer", HTMLElement), find("#ceiling", HTMLInputElement)];
  listen(canvas, view, {
    click(ray) {
      const point = scenery.pick(ray);
      if (point) chosen().click(point);
    },
    grab: (ray) => chosen().grab?.(ray),
    rest(ray) {
      const point = scenery.pick(ray);
      readout.textContent = point ? place(point) : "";
    },
  });
  const cut = (): void => view.cutAbove(ceiling.valueAsNumber);
  ceiling.oninput = cut;
  world.onChange(cut);
  find("#from-above", HTMLElement).onclick = () => view.frame(new Vector3(0, 1, 1e-5));
  find("#whole", HTMLElement).onclick = () => view.frame();
}

addEventListener("error", (event) => fail(event.error ?? event.message));
main().catch(fail);
