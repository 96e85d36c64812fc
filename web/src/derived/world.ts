// All that follows from the project: the level's triangles, the bake, and the mesh with its edits. What is not yet known
// for the present project is `undefined`, and never that of an earlier one.

import {
  type AgentSize,
  type Filter,
  type Finding,
  type LabelledTriangles,
  labelledTriangles,
  NavMesh,
  type Summary,
  type Triple,
} from "waymesh/tools";

import type { History } from "../document/history.js";
import { keyOf, type Project, type Recipe, recipeOf } from "../document/project.js";
import { Assistant, isInterruption } from "./assistant.js";
import { bytesOf } from "./contents.js";
import { applyEdits, type Edited } from "./editing.js";
import { moved } from "./triples.js";

export type Bake =
  | { state: "running"; fraction?: number }
  | { state: "refused"; error: unknown }
  | { state: "done"; mesh: NavMesh; summary: Summary; milliseconds?: number };

export class World {
  project: Project;
  /** The same object for as long as the bake stays the same. */
  recipe: Recipe;
  /** Of the level, without its hidden parts. */
  triangles: Float64Array | undefined;
  bake: Bake = { state: "running" };
  warnings: readonly string[] = [];
  edited: Edited | undefined;
  readonly #baker = new Assistant();
  readonly #explainer = new Assistant();
  readonly #watchers: (() => void)[] = [];
  #running = Promise.resolve();
  #ground: LabelledTriangles | undefined;

  constructor(history: History) {
    [this.project, this.recipe] = [history.project, recipeOf(history.project)];
    this.#baker.onProgress = (fraction) => this.#update({ bake: { state: "running", fraction } });
    this.#baker.onWarning = (warning) => this.#update({ warnings: [...this.warnings, warning] });
    history.onChange(() => this.#follow(history.project));
    this.#running = this.#run(this.recipe);
  }

  /** With the edits. */
  get mesh(): NavMesh | undefined {
    return this.edited?.mesh;
  }

  /** The triangles of that mesh. */
  get ground(): LabelledTriangles | undefined {
    return (this.#ground ??= this.mesh && labelledTriangles(this.mesh));
  }

  /** The agent's, or the file's own while that is no size at all. */
  get size(): AgentSize {
    const { settings, source } = this.project;
    return settings.height > 0 && settings.radius >= 0 ? settings : source.agent;
  }

  get filter(): Filter {
    const costs = Object.entries(this.project.costs).map(
      ([id, own]) => [id, own.isAvoided ? Infinity : (own.cost ?? 1)] as const,
    );
    return { costs: Object.fromEntries(costs) };
  }

  /** Calls a function now, and whenever one of some values has become another. Watchers are called in their order. */
  watch(values: () => unknown[], act: () => void): void {
    let last: unknown[] | undefined;
    const watcher = (): void => {
      const [before, now] = [last, values()];
      last = now;
      if (before?.length !== now.length || now.some((value, place) => value !== before[place])) act();
    };
    this.#watchers.push(watcher);
    watcher();
  }

  /** Waits until the present project is baked or refused, however often it changes meanwhile. */
  async settled(): Promise<void> {
    while (this.bake.state === "running") await this.#running;
  }

  /** The mesh at a point of the level, which it may be a little over or under. */
  groundAt(point: Triple): Triple | undefined {
    const [{ height, climb }, { up }] = [this.size, this.project.settings];
    const reach = Math.min(Math.max(climb, 0) + 0.05 * height, 0.45 * height);
    return this.mesh?.floorUnder(moved(point, up, reach), 2 * reach);
  }

  /** The area id of a point of the mesh, if that is avoided. */
  avoidedAt(ground: Triple): number | undefined {
    const id = this.mesh?.polygonAt(ground)?.areaId;
    return id !== undefined && this.project.costs[id]?.isAvoided ? id : undefined;
  }

  /** Where the agent stands so that it touches a point. */
  footing(point: Triple): Triple | undefined {
    return this.groundAt(point) ?? this.mesh?.nearest(point, this.size.radius);
  }

  /** Why the agent cannot stand at a point, or cannot get from there to another. */
  explain(from: Triple, to?: Triple): Promise<Finding | undefined> {
    return this.#explainer.ask("explain", this.recipe, this.mesh?.toBytes(), from, to);
  }

  #follow(project: Project): void {
    const recipe = recipeOf(project);
    if (keyOf(recipe) === keyOf(this.recipe)) {
      this.#update({ project });
      return;
    }
    this.#baker.interrupt();
    this.#explainer.interrupt();
    const triangles = shownParts(recipe) === shownParts(this.recipe) ? this.triangles : undefined;
    this.#update({ project, recipe, triangles, bake: { state: "running" }, warnings: [] });
    this.#running = this.#run(recipe);
  }

  async #run(recipe: Recipe): Promise<void> {
    const isWanted = (): boolean => recipe === this.recipe;
    try {
      if (!this.triangles && !recipe.source.isMesh) {
        const triangles = await this.#baker.ask("triangles", recipe);
        if (!isWanted()) return;
        this.#update({ triangles });
      }
      const { bytes, milliseconds } = recipe.source.isMesh
        ? { bytes: await bytesOf(recipe.source.files[0]) }
        : await this.#baker.ask("bake", recipe);
      if (!isWanted()) return;
      const mesh = NavMesh.fromBytes(bytes);
      this.#update({ bake: { state: "done", mesh, summary: mesh.summary(), milliseconds } });
    } catch (error) {
      if (isWanted() && !isInterruption(error)) this.#update({ bake: { state: "refused", error } });
    }
  }

  /** Meshes that are replaced are freed once every watcher has let go of them. */
  #update(changes: Partial<Pick<World, "project" | "recipe" | "triangles" | "bake" | "warnings">>): void {
    const { bake, edited, project } = this;
    Object.assign(this, changes);
    const { source, edits } = this.project;
    if (this.bake !== bake || edits !== project.edits) {
      this.edited =
        this.bake.state === "done" ? applyEdits(this.bake.mesh, this.bake.summary, source.held, edits) : undefined;
      this.#ground = undefined;
    }
    for (const watcher of this.#watchers) watcher();
    if (edited !== this.edited) edited?.mesh.free();
    if (bake !== this.bake && bake.state === "done") bake.mesh.free();
  }
}

function shownParts({ source, roles }: Recipe): string {
  return JSON.stringify([source.id, roles.filter(([, role]) => role === "hidden")]);
}
