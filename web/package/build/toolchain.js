// Finds a Rust that compiles to WebAssembly, and installs one if there is none.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
const CONDA_VERSION = "1.96.0";

/**
 * The environment in which `cargo` has the target.
 * @param {string} folder Where a toolchain from conda-forge may be kept.
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmEnvironment(folder) {
  const conda = { ...process.env, PATH: join(folder, "bin") + delimiter + (process.env.PATH ?? "") };
  if (hasTarget(process.env)) return process.env;
  if (hasTarget(conda)) return conda;
  if (succeeds("rustup", ["target", "add", TARGET])) return process.env;
  const packages = [`rust=${CONDA_VERSION}`, `rust-std-${TARGET}=${CONDA_VERSION}`];
  if (succeeds("micromamba", ["create", "--yes", "--quiet", "-p", folder, "-c", "conda-forge", ...packages]))
    return conda;
  throw new Error(`Rust has no ${TARGET} target, and neither rustup nor micromamba could install it`);
}

/** @param {NodeJS.ProcessEnv} env */
function hasTarget(env) {
  const rustc = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env, encoding: "utf8" });
  if (rustc.error) throw new Error("building the package needs Rust, and there is no rustc on the PATH");
  return existsSync(rustc.stdout.trim());
}

/**
 * @param {string} program
 * @param {string[]} words
 */
function succeeds(program, words) {
  return spawnSync(program, words, { stdio: ["ignore", 2, 2] }).status === 0;
}
