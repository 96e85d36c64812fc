// Headless Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  assert.ok(executablePath, "put chromium on the PATH, or name a browser in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}
