// Builds the two modules in wasm/: `core` for games, and `tools`, which has more.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { TARGET, wasmEnvironment } from "./toolchain.js";

const root = resolve(import.meta.dirname, "../../..");
const products = join(root, "target", "web");
const environment = {
  ...wasmEnvironment(join(root, "target", "wasm-toolchain")),
  CARGO_TARGET_DIR: products,
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-Ctarget-feature=+simd128",
};

/**
 * @param {string[]} words
 * @param {NodeJS.ProcessEnv} env
 */
function cargo(words, env) {
  execFileSync("cargo", ["--locked", ...words], { cwd: root, env, stdio: ["ignore", 2, 2] });
}

const build = ["build", "--package", "waymesh-wasm", "--profile", "web", "--target", TARGET];
const module = join(products, TARGET, "web", "waymesh_wasm.wasm");
for (const [name, features] of Object.entries({ core: "", tools: "tools" })) {
  cargo([...build, "--features", features], environment);
  cargo(
    ["run", "--package", "waymesh-wasm-glue", "--", module, resolve(import.meta.dirname, "../wasm"), name],
    process.env,
  );
}

// A package holds only what is in its folder, and follows no link.
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(join(root, licence), resolve(import.meta.dirname, "..", licence));
}
