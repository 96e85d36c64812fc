// Checks that `init()` finds its module under each bundler, with no set-up: `node web/tests/bundlers/check.js TARBALL`.
// It installs the bundlers from the registry, so `npm test` leaves it out.

import assert from "node:assert/strict";
import { copyFileSync, cpSync, mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { preview } from "vite";

import { launch } from "../support/browser.js";
import { scratchFolder, shell } from "../support/program.js";

assert.ok(process.argv[2], "usage: check.js TARBALL");
const tarball = resolve(process.argv[2]);
const LOCAL = { host: "127.0.0.1", port: 0 };
const browser = await launch();
after(() => browser.close());

function project(bundler) {
  const folder = scratchFolder();
  copyFileSync(tarball, join(folder, "waymesh.tgz"));
  shell(`npm init --yes && npm pkg set type=module && npm install --no-audit ./waymesh.tgz ${bundler}`, folder);
  return addPage(folder);
}

function addPage(folder) {
  cpSync(join(import.meta.dirname, "page"), folder, { recursive: true });
  return folder;
}

/** Loads each entry point from one of Vite's servers, and closes that. */
async function visit(server) {
  try {
    for (const entry of ["runtime", "core", "tools"]) {
      const page = await browser.newPage();
      await page.goto(`${server.resolvedUrls.local[0]}?${entry}`);
      assert.equal(await page.locator("body").filter({ hasText: /\S/ }).textContent(), "loaded", entry);
      await page.close();
    }
  } finally {
    await server.close();
  }
}

async function visitBuilt(root) {
  await visit(await preview({ root, preview: LOCAL }));
}

async function visitUnbuilt(root, base) {
  const vite = await import(pathToFileURL(createRequire(join(root, "main.js")).resolve("vite")));
  const server = await vite.createServer({ root, base, server: LOCAL, logLevel: "error" });
  await visit(await server.listen());
  assert.ok(readdirSync(join(root, "node_modules/.vite/deps")).includes("waymesh.js"), "it was not pre-bundled");
}

for (const version of [7, 8]) {
  test(`Vite ${version}`, async (context) => {
    const root = project(`vite@${version}`);
    await context.test("serves it", () => visitUnbuilt(root));
    await context.test("serves it under a base, to a workspace whose packages are further up", () => {
      const game = join(root, "game");
      mkdirSync(game);
      shell("npm init --yes", game);
      shell("npm pkg set workspaces[0]=game", root);
      return visitUnbuilt(addPage(game), "/play/");
    });
    await context.test("builds it", () => {
      shell("npx vite build", root);
      return visitBuilt(root);
    });
  });
}

test("webpack 5", async () => {
  const root = project("webpack@5 webpack-cli");
  for (const mode of ["development", "production"]) {
    shell(
      `rm -rf dist && npx webpack ./main.js --mode ${mode} && sed 's/type="module"/defer/' index.html > dist/index.html`,
      root,
    );
    await visitBuilt(root);
  }
});
