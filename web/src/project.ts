// The file that is open, and its bake.

import { NavMesh, type Triple } from "waymesh";

import { element, find } from "./dom.js";
import { clearMessages, fail, warn } from "./messages.js";
import { lockSettings, readSettings, suitLevel } from "./settings.js";
import type { Bench, Tool } from "./tools/tool.js";
import { counted, duration, extent, figure } from "./wording.js";

/** After so long, a bake that has ten times as long to go gets a warning. */
const PATIENCE_MILLISECONDS = 3000;
const MAGIC = "WAYMESH";
/** More are counted but not listed. */
const MOST_NAMES = 2000;

export class Project {
  fileName = "";
  readonly #bench: Bench;
  readonly #tools: readonly Tool[];
  readonly #status = find("#status", HTMLElement);
  readonly #progress = find("#progress", HTMLProgressElement);
  #level: { triangles: Float64Array; up?: Triple } | undefined;
  #bakeMilliseconds: number | undefined;
  #tasks = 0;
  #started = 0;

  constructor(bench: Bench, tools: readonly Tool[]) {
    [this.#bench, this.#tools] = [bench, tools];
    bench.bakery.onProgress = (share) => this.#showProgress(share || 0);
    bench.bakery.onWarning = warn;
    bench.world.onChange(() => this.#showStatus());
  }

  /** A file that cannot be read leaves all as it was. */
  async open(file: File): Promise<void> {
    const isLevel = await this.#run("Reading…", file.name, async () => {
      const bytes = await file.arrayBuffer();
      if (new TextDecoder().decode(bytes.slice(0, 8)).includes(MAGIC) || /\.wm$/i.test(file.name)) {
        this.#openMesh(file.name, NavMesh.fromBytes(bytes));
        return false;
      }
      const { triangles, names, up, agent } = await this.#bench.bakery.open(bytes);
      this.#begin(file.name, `${counted(triangles.length / 9, "triangle")}, ${extent(triangles)}`, names);
      this.#level = { triangles };
      suitLevel(up, agent);
      return true;
    });
    if (isLevel) await this.bake();
  }

  async bake(): Promise<void> {
    const [settings, level, { world, bakery, scenery }] = [readSettings(), this.#level, this.#bench];
    if (!settings || !level) return;
    if (String(level.up) !== String(settings.up)) {
      world.clear();
      level.up = settings.up;
      scenery.showLevel(level.triangles, settings.up, true);
    }
    await this.#run("Baking…", undefined, async () => {
      let mesh: NavMesh | undefined;
      try {
        const { bytes, milliseconds } = await bakery.ask("bake", settings);
        [mesh, this.#bakeMilliseconds] = [NavMesh.fromBytes(bytes), milliseconds];
      } catch (error) {
        if (error instanceof DOMException) return;
        // The other tools can still tell why nothing is walkable.
        fail(error);
      }
      [world.settings, world.size] = [settings, settings.height > 0 ? settings : world.size];
      world.setMesh(mesh);
    });
  }

  #openMesh(name: string, mesh: NavMesh): void {
    const [{ world, scenery, view }, { up, agent }] = [this.#bench, mesh.summary()];
    this.#begin(name, "A mesh that is baked already", []);
    [this.#level, this.#bakeMilliseconds] = [undefined, undefined];
    lockSettings(agent, up);
    scenery.showLevel(mesh.triangles().positions, up, false);
    world.size = agent ?? { radius: 0, height: view.space.bounds.min.distanceTo(view.space.bounds.max) / 50 };
    world.setMesh(mesh);
  }

  #begin(name: string, facts: string, names: string[]): void {
    for (const tool of this.#tools) tool.reset?.();
    this.#bench.world.clear();
    this.fileName = find("#file-name", HTMLElement).textContent = name;
    find("#file-facts", HTMLElement).textContent = facts;
    find("#names", HTMLElement).hidden = names.length === 0;
    const listed = names.length > MOST_NAMES ? `, the first ${figure(MOST_NAMES)} listed` : "";
    find("#names summary", HTMLElement).textContent = counted(names.length, "name") + listed;
    find("#names ul", HTMLElement).replaceChildren(
      ...names.slice(0, MOST_NAMES).map((each) => element("li", {}, each)),
    );
  }

  /** Runs a task in place of any that is under way. */
  async #run<T>(doing: string, subject: string | undefined, task: () => Promise<T>): Promise<T | undefined> {
    this.#bench.bakery.interrupt();
    clearMessages();
    this.#tasks++;
    this.#started = performance.now();
    this.#progress.removeAttribute("value");
    [this.#progress.hidden, this.#status.textContent] = [false, doing];
    try {
      return await task();
    } catch (error) {
      fail(error, subject);
      return undefined;
    } finally {
      this.#tasks--;
      this.#showStatus();
    }
  }

  #showProgress(share: number): void {
    const elapsed = performance.now() - this.#started;
    this.#progress.value = share;
    if (elapsed > PATIENCE_MILLISECONDS && elapsed * (1 - share) > 10 * PATIENCE_MILLISECONDS * share) {
      this.#started = Infinity;
      warn("this bake will take long. Check that the agent is in the level's unit, or try a larger cell.");
    }
  }

  #showStatus(): void {
    if (this.#tasks > 0) return;
    const summary = this.#bench.world.mesh?.summary();
    const time = this.#bakeMilliseconds === undefined ? "" : ` Baked in ${duration(this.#bakeMilliseconds)}.`;
    this.#progress.hidden = true;
    this.#status.textContent = summary
      ? `${counted(summary.polygons, "polygon")} in ${counted(summary.islands, "island")}, with an area of ${figure(summary.area, 1)}.${time}`
      : "No mesh.";
  }
}
