// The one WebAssembly instance that all objects of this thread live in.

import type * as Core from "../wasm/core.js";

/** The WebAssembly itself, or where to fetch it. */
export type Source = URL | string | Response | BufferSource | WebAssembly.Module;

/** @internal */
export type Glue = Omit<typeof Core, "default" | "initSync"> & {
  default(options: { module_or_path: Source }): Promise<{ memory: WebAssembly.Memory }>;
};

let starting: { glue: Glue; done: Promise<void> } | undefined;
let started: { glue: Glue; memory: WebAssembly.Memory } | undefined;

/** @internal Any module serves as the core. The tools need their own. */
export async function start(glue: Glue, source: Source, isCore: boolean): Promise<void> {
  if (starting && starting.glue !== glue && !isCore) {
    throw new Error('call the init of "waymesh/tools" before that of "waymesh", or in place of it');
  }
  starting ??= { glue, done: instantiate(glue, source) };
  await starting.done.catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
}

async function instantiate(glue: Glue, source: Source): Promise<void> {
  const { memory } = await glue.default({ module_or_path: await loaded(source) });
  started = { glue, memory };
}

/** Node cannot fetch a file. */
async function loaded(source: Source): Promise<Source> {
  if (!(source instanceof URL && source.protocol === "file:" && "process" in globalThis)) return source;
  // A name that is not a literal keeps bundlers from looking for the module.
  const name = "node:fs/promises";
  const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
    readFile(file: URL): Promise<BufferSource>;
  };
  return files.readFile(source);
}

function instance(): NonNullable<typeof started> {
  if (!started) throw new Error("Waymesh is not loaded yet; call `await init()` first");
  return started;
}

/** @internal */
export function wasm(): Glue {
  return instance().glue;
}

let doubles: Float64Array = new Float64Array();

/** @internal All of memory. A view is emptied when memory grows, and only then is a new one made. */
export function memory(): Float64Array {
  if (doubles.length === 0) doubles = new Float64Array(instance().memory.buffer);
  return doubles;
}

/** @internal Copies numbers out of memory with no view of its own, which would be garbage. */
export function copyOut(offset: number, count: number, out: Float32Array | Float64Array): void {
  if (!(out instanceof Float32Array || out instanceof Float64Array)) {
    throw new TypeError("out must be a Float32Array or a Float64Array");
  }
  if (out.length < count)
    throw new RangeError(`out holds ${String(out.length)} numbers, but ${String(count)} are needed`);
  const all = memory();
  for (let index = 0; index < count; index++) out[index] = all[offset + index] ?? NaN;
}
