// Prints what a page loads for each entry point, if it uses all of it: the module, and the code as Vite bundles it.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "vite";

const ENTRIES = [
  { name: "waymesh/runtime", code: "runtime.js", module: "runtime_bg.wasm" },
  { name: "waymesh", code: "index.js", module: "core_bg.wasm" },
  { name: "waymesh/tools", code: "tools.js", module: "tools_bg.wasm" },
];

const root = resolve(import.meta.dirname, "..");

/** @param {string | Uint8Array} content */
function kilobytes(content) {
  return Math.round(gzipSync(content, { level: 9 }).length / 1000);
}

/** @param {string} input */
async function bundled(input) {
  const rolldownOptions = { input, preserveEntrySignatures: /** @type {const} */ ("strict") };
  const made = await build({ root, configFile: false, logLevel: "error", build: { write: false, rolldownOptions } });
  if (!("output" in made)) throw new Error(`Vite made no single bundle of ${input}`);
  return made.output.map((file) => (file.type === "chunk" ? file.code : "")).join("");
}

for (const { name, code, module } of ENTRIES) {
  const wasm = kilobytes(readFileSync(resolve(root, "wasm", module)));
  const script = kilobytes(await bundled(resolve(root, "dist", code)));
  console.log(`${name.padEnd(16)} ${wasm + script} kB gzipped: ${wasm} of WebAssembly and ${script} of JavaScript`);
}
