// "waymesh/runtime": for a game that is given its meshes, with the smallest WebAssembly.

import * as glue from "../wasm/runtime.js";
import { start } from "./instance.js";
import type { Source } from "./source.js";

export * from "./using.js";

/** Loads the WebAssembly, in place of the `init` of "waymesh". */
export async function init(source: Source = new URL("../wasm/runtime_bg.wasm", import.meta.url)): Promise<void> {
  await start("waymesh/runtime", glue, source);
}
