// What `npm pack` makes, in an empty folder.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { scratchFolder, shell, WEB } from "./support/program.js";

const folder = scratchFolder();
shell(
  `npm pack --ignore-scripts "${WEB}/package" && npm init --yes && npm install --offline --no-audit ./waymesh-*.tgz`,
  folder,
);
const installed = (file) => readFileSync(join(folder, "node_modules/waymesh", file));
const [, example] = /```js\n(.*?)```/s.exec(installed("README.md").toString());

test("the README's example runs", () => {
  writeFileSync(join(folder, "main.mjs"), example);
  assert.match(shell("node main.mjs", folder), /^complete 17\.\d+\n\d+ points\narrived at \[ 1[78]/);
});

test("it has the types that the README's example needs", () => {
  const entries = ["tools", "three", "babylon"].map((entry) => `export * as ${entry} from "waymesh/${entry}";`);
  writeFileSync(
    join(folder, "main.mts"),
    [example, ...entries, "// @ts-expect-error", 'level.bake({ radius: "wide" });'].join("\n"),
  );
  shell(`"${WEB}/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2022 main.mts`, folder);
});

test("the engines' examples run", () => {
  assert.match(shell("node package/examples/three.js", WEB), /^complete 18\.\d\n$/);
  assert.match(shell("node package/examples/babylon.js", WEB), /arrived 8\.0\n$/);
});
