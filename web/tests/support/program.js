// The native program, which the package must agree with to the last bit.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

export const WEB = resolve(import.meta.dirname, "../..");

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "waymesh-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs a line of shell, in which `waymesh` is the program that `scripts/program` builds. */
export function shell(line, cwd) {
  const env = { ...process.env, PATH: join(WEB, "../target/debug") + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}
