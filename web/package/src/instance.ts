// The one WebAssembly instance that all objects of this thread live in.

import type * as Core from "../wasm/core.js";
import { opened, type Source } from "./source.js";

/** Each entry point's module has all that those before it have. */
const ENTRIES = ["waymesh/runtime", "waymesh", "waymesh/tools"] as const;
type Entry = (typeof ENTRIES)[number];

/** @internal What wasm-bindgen writes for a module. */
export interface Loader {
  default(options: { module_or_path: Source }): Promise<{ memory: WebAssembly.Memory }>;
}

let starting: { entry: Entry; done: Promise<void> } | undefined;
let started: { entry: Entry; glue: unknown; memory: WebAssembly.Memory } | undefined;

function serves(entry: Entry, needed: Entry): boolean {
  return ENTRIES.indexOf(entry) >= ENTRIES.indexOf(needed);
}

/** @internal A larger module that is already there serves in place of a smaller one. */
export async function start(entry: Entry, glue: Loader, source: Source): Promise<void> {
  if (starting && !serves(starting.entry, entry)) {
    throw new Error(`call the init of "${entry}" before that of "${starting.entry}", or in place of it`);
  }
  starting ??= { entry, done: instantiate(entry, glue, source) };
  await starting.done.catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
}

async function instantiate(entry: Entry, glue: Loader, source: Source): Promise<void> {
  const { memory } = await glue.default({ module_or_path: await opened(source) });
  started = { entry, glue, memory };
}

function instance(): NonNullable<typeof started> {
  if (!started) throw new Error("Waymesh is not loaded yet; call `await init()` first");
  return started;
}

/** @internal The module's classes, for a use that the module of some entry point is enough for. */
export function wasm(needed: Entry = "waymesh/runtime"): typeof Core {
  const { entry, glue } = instance();
  if (!serves(entry, needed)) throw new Error(`this needs the init of "${needed}"`);
  return glue as typeof Core;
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
