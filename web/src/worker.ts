// Reads and bakes a level off the page's thread. It keeps the level, and what it last worked out about it.

import {
  type AgentSize,
  Analysis,
  type BakeSettings,
  init,
  Level,
  readLevel,
  Stages,
  type Triple,
} from "waymesh/tools";

const PROGRESS_MILLISECONDS = 50;

let level: Level | undefined;

/** Keeps one object, and makes it again when the level or the settings have changed. */
function kept<T extends { free(): void }>(
  type: new (level: Level, settings: BakeSettings) => T,
): (settings: BakeSettings) => T {
  let last: { value: T; level: Level; key: string } | undefined;
  return (settings) => {
    const key = JSON.stringify(settings);
    if (last?.level !== opened() || last.key !== key) {
      const value = new type(opened(), settings);
      last?.value.free();
      last = { value, level: opened(), key };
    }
    return last.value;
  };
}

function opened(): Level {
  if (!level) throw new Error("no level is open");
  return level;
}

const analysis = kept(Analysis);
const stages = kept(Stages);

const jobs = {
  open(bytes: ArrayBuffer): { triangles: Float64Array; names: string[]; up: Triple; agent: AgentSize } {
    const read = readLevel(bytes);
    level?.free();
    level = read;
    return { triangles: read.triangles(), names: read.names, up: read.up, agent: read.agent };
  },

  bake(settings: BakeSettings): { bytes: Uint8Array; milliseconds: number } {
    const started = performance.now();
    let told = -Infinity;
    const onProgress = (done: number, total: number): void => {
      if (performance.now() < told + PROGRESS_MILLISECONDS) return;
      told = performance.now();
      postMessage({ progress: done / total } satisfies Reply);
    };
    const mesh = opened().bake(settings, {
      onProgress,
      onWarning: (warning) => postMessage({ warning } satisfies Reply),
    });
    const [milliseconds, bytes] = [performance.now() - started, mesh.toBytes()];
    mesh.free();
    return { bytes, milliseconds };
  },

  explain: (settings: BakeSettings, point: Triple) => analysis(settings).explain(point),
  explainBetween: (settings: BakeSettings, from: Triple, to: Triple) => analysis(settings).explainBetween(from, to),
  summaries: (settings: BakeSettings) => stages(settings).summaries(),
  geometry: (settings: BakeSettings, stage: number) => stages(settings).geometry(stage),
  section: (settings: BakeSettings, stage: number, from: Triple, to: Triple) =>
    stages(settings).section(stage, from, to),
};

export type Jobs = typeof jobs;
export type Reply =
  { progress: number } | { warning: string } | { result: unknown } | { error: string; isFatal: boolean };

const ready = init();

/** Each request gets its one answer, in order. */
onmessage = async ({ data }: MessageEvent<{ job: keyof Jobs; inputs: unknown[] }>) => {
  try {
    await ready;
    postMessage({ result: (jobs[data.job] as (...inputs: unknown[]) => unknown)(...data.inputs) } satisfies Reply);
  } catch (error) {
    // After a trap, the module's memory is in no known state.
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const cause = error instanceof Error ? error.message : String(error);
    postMessage({
      error: isFatal ? `the worker stopped, most likely out of memory (${cause})` : cause,
      isFatal,
    } satisfies Reply);
  }
};
