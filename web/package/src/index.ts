// "waymesh": all that a game needs.

import * as glue from "../wasm/core.js";
import { start } from "./instance.js";
import type { Source } from "./source.js";

export * from "./making.js";
export * from "./using.js";

/** Loads the WebAssembly, once for each thread. By default it is found beside this file, in browsers and in Node alike. */
export async function init(source: Source = new URL("../wasm/core_bg.wasm", import.meta.url)): Promise<void> {
  await start("waymesh", glue, source);
}
