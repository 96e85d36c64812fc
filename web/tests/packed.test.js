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
const [example, flatExample] = [
  ...installed("README.md")
    .toString()
    .matchAll(/```js\n(.*?)```/gs),
].map(([, code]) => code);

test("the README's example runs", () => {
  writeFileSync(join(folder, "main.mjs"), example);
  assert.match(shell("node main.mjs", folder), /^complete 17\.\d+\n\d+ points\narrived at \[ 1[78]/);
});

test("the README's example in 2D runs", () => {
  writeFileSync(join(folder, "flat.mjs"), flatExample);
  assert.equal(shell("node flat.mjs", folder), "complete [ 10, 200 ]\nfalse\n160\n");
});

const FLAT_TYPES = `
import { Crowd, Field, Search } from "waymesh/runtime";
const pairs: ([number, number] | undefined)[] = [saved.nearest({ x: 1, y: 2 }), new Crowd(mesh).add([1, 2]).position];
pairs.push(Field.of(room, [[1, 2]]).at([3, 4])?.next);
new Search<2>().find(room, { x: 1, y: 2 }, [3, 4], new Float32Array(8));
const triple: [number, number, number] | undefined = NavMesh.fromBytes(room.toBytes()).nearest([1, 2, 3]);
// @ts-expect-error
NavMesh.draw([]).nearest({ x: 1, y: 2 });
// @ts-expect-error
const solid: NavMesh = room;
`;

test("it has the types that the README's examples need", () => {
  const entries = ["runtime", "tools", "three", "babylon"].map(
    (entry) => `export * as ${entry} from "waymesh/${entry}";`,
  );
  writeFileSync(
    join(folder, "main.mts"),
    [example, ...entries, "// @ts-expect-error", 'level.bake({ radius: "wide" });'].join("\n"),
  );
  writeFileSync(join(folder, "flat.mts"), flatExample + FLAT_TYPES);
  shell(`"${WEB}/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2022 main.mts flat.mts`, folder);
});

test("the engines' examples run", () => {
  assert.match(shell("node package/examples/three.js", WEB), /^complete 18\.\d\n$/);
  assert.match(shell("node package/examples/babylon.js", WEB), /arrived 8\.0\n$/);
});
