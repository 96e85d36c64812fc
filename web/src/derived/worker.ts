// Reads, bakes and explains off the page's thread. Each request brings all that it needs, so any worker can answer it.

import { Analysis, init, Level, NavMesh, Stages, type Triple } from "waymesh/tools";

import { keyOf, type Recipe } from "../document/project.js";
import { contentsOf, levelIn } from "./contents.js";
import { causeOf } from "./errors.js";

const PROGRESS_MILLISECONDS = 50;

/** Of a large level, only the part round a point is baked stage by stage. */
export type StageRecipe = Recipe & { near: Triple };

/** Keeps the last thing that was made, for as long as its key is asked for. */
function kept<Made extends { free(): void }, Given extends Recipe = Recipe>(
  key: (recipe: Given) => string,
  make: (recipe: Given) => Promise<Made>,
): (recipe: Given) => Promise<Made> {
  let last: { key: string; made: Made } | undefined;
  return async (recipe) => {
    if (last?.key === key(recipe)) return last.made;
    last?.made.free();
    last = undefined;
    last = { key: key(recipe), made: await make(recipe) };
    return last.made;
  };
}

/** A mesh from a file is explained on an empty level, which still tells of its obstacles and links. */
const levelAsRead = kept(
  ({ source }) => source.id,
  async ({ source }) => (source.isMesh ? new Level() : await levelIn(source.files)),
);

const level = kept(
  ({ source, roles }) => JSON.stringify([source.id, roles]),
  async (recipe) => {
    const level = (await levelAsRead(recipe)).copy();
    for (const [name, role] of recipe.roles) {
      if (role === "hidden") level.skip(name);
      else if (role === "blocking") level.block(name);
      else level.setArea(name, role);
    }
    return level;
  },
);

const analysis = kept(keyOf, async (recipe) => new Analysis(await level(recipe), recipe.settings));
const stages = kept(
  (recipe: StageRecipe) => keyOf(recipe) + String(recipe.near),
  async (recipe) => new Stages(await level(recipe), recipe.settings, recipe.near),
);

const jobs = {
  contents: contentsOf,
  triangles: async (recipe: Recipe) => (await level(recipe)).triangles(),

  async bake(recipe: Recipe) {
    const [subject, started] = [await level(recipe), performance.now()];
    let told = -Infinity;
    const onProgress = (done: number, total: number): void => {
      if (performance.now() < told + PROGRESS_MILLISECONDS) return;
      told = performance.now();
      reply({ progress: done / total || 0 });
    };
    const mesh = subject.bake(recipe.settings, { onProgress, onWarning: (warning) => reply({ warning }) });
    const [milliseconds, bytes] = [performance.now() - started, mesh.toBytes()];
    mesh.free();
    return { bytes, milliseconds };
  },

  async explain(recipe: Recipe, edited: Uint8Array | undefined, from: Triple, to?: Triple) {
    const [subject, mesh] = [await analysis(recipe), edited && NavMesh.fromBytes(edited)];
    if (mesh) subject.setMesh(mesh);
    mesh?.free();
    return to ? subject.explainBetween(from, to) : subject.explain(from);
  },

  async stage(recipe: StageRecipe, stage: number) {
    const all = await stages(recipe);
    return { summaries: all.summaries(), geometry: all.geometry(stage), isWhole: all.isWhole };
  },

  cut: async (recipe: StageRecipe, stage: number, from: Triple, to: Triple) =>
    (await stages(recipe)).cut(stage, from, to),
};

export type Jobs = typeof jobs;
export type Reply =
  { progress: number } | { warning: string } | { result: unknown } | { error: string; isFatal: boolean };

function reply(message: Reply): void {
  postMessage(message);
}

async function answer(job: keyof Jobs, inputs: unknown[]): Promise<void> {
  try {
    await ready;
    reply({ result: await (jobs[job] as (...inputs: unknown[]) => unknown)(...inputs) });
  } catch (error) {
    // After a trap, the module's memory is in no known state.
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const cause = causeOf(error);
    reply({ error: isFatal ? `the worker stopped, most likely out of memory (${cause})` : cause, isFatal });
  }
}

const ready = init();
let queue = Promise.resolve();

/** Each request gets its one answer, in order. */
onmessage = ({ data }: MessageEvent<{ job: keyof Jobs; inputs: unknown[] }>) => {
  queue = queue.then(() => answer(data.job, data.inputs));
};
