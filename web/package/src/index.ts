// "waymesh": all that a game needs.

import * as glue from "../wasm/core.js";
import { type Source, start } from "./runtime.js";

export * from "./api.js";

/** Loads the WebAssembly, once for each thread. By default it is found beside this file, in browsers and in Node alike. */
export async function init(source: Source = new URL("../wasm/core_bg.wasm", import.meta.url)): Promise<void> {
  await start(glue, source, true);
}
