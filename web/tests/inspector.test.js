// Each flow of the inspector, as a user goes through it. Pictures of them are left in screenshots/.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { flow } from "./support/page.js";
import { scratchFolder, shell, WEB } from "./support/program.js";

const FLOOR = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n";
const [WEST, EAST] = [
  [9, 7],
  [13.6, 7],
];

async function exactLength(user) {
  await user.chooses("Paths");
  return Number((await user.sees("#panel tr:visible", /^Exact([\d.]+)/))[1]);
}

async function download(user, page) {
  const [file] = await Promise.all([page.waitForEvent("download"), user.presses("Download mesh")]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

flow("it opens on the courtyard, and each kind of setting changes the mesh", async (user, page) => {
  await user.sees("#file-name", /^courtyard.obj$/);
  const seen = [await user.waitsForBake()];
  for (const [label, value] of [
    ["Radius", "0.3"],
    ["Method", "voxel"],
    ["Partition", "monotone"],
    ["Outline error", "0.4"],
    ["Method", "exact"],
  ]) {
    await user.sets(label, value);
    seen.push(await user.waitsForBake());
  }
  assert.equal(new Set(seen).size, 6, seen.join("\n"));
  assert.ok(await page.getByLabel("Partition").isDisabled());
  await user.sets("Climb", "9");
  await user.sees("#messages", /Climb is 9/);
});

flow("a long bake shows its progress, and gives way to a newer one", async (user, page) => {
  await user.waitsForBake();
  await user.sets("Method", "voxel");
  const usual = await user.waitsForBake();
  await user.sets("Cell", "0.005");
  await page.waitForFunction(() => document.querySelector("progress:not([hidden])")?.position > 0);
  await user.sets("Cell", "");
  assert.equal(await user.waitsForBake(), usual);
  assert.equal(await page.locator("#messages").textContent(), "");
});

flow("the searches are compared, and an obstacle that is dragged into the way is walked round", async (user, page) => {
  await user.looksDown();
  await user.clicks([1.5, 14], [21, 15]);
  const open = await exactLength(user);
  const lengths = await page.locator("#panel tbody td:nth-of-type(1)").allTextContents();
  assert.ok(lengths.length === 4 && lengths.every((length) => Number(length) >= open) && open > 19);
  await user.chooses("Obstacles");
  await user.clicks([9, 3]);
  assert.equal(await exactLength(user), open);
  await user.chooses("Obstacles");
  await user.drags([9, 3], [8, 14.4]);
  assert.ok((await exactLength(user)) > open + 0.05);
  await user.chooses("Obstacles");
  await user.presses("Remove obstacle 1");
  assert.equal(await exactLength(user), open);
});

flow("a link shortens a path, and the copied command makes the downloaded mesh", async (user, page) => {
  await user.looksDown();
  await user.clicks(WEST, EAST);
  const round = await exactLength(user);
  await user.chooses("Links");
  await user.clicks([10, 5], [13, 5]);
  assert.ok((await exactLength(user)) < round - 5);
  await user.chooses("Obstacles");
  await user.clicks([5, 11]);

  const [folder, mesh] = [scratchFolder(), await download(user, page)];
  await user.presses("Copy command");
  await user.sees("#copy", /Copied/);
  copyFileSync(join(WEB, "src/courtyard.obj"), join(folder, "courtyard.obj"));
  shell(await page.evaluate(() => navigator.clipboard.readText()), folder);
  assert.deepEqual(readFileSync(join(folder, mesh.name)), mesh.bytes);

  await user.drops(mesh.name, mesh.bytes);
  await user.sees("#file-facts", /baked already/);
  assert.deepEqual((await download(user, page)).bytes, mesh.bytes);
  await user.chooses("Stages");
  await user.sees("#panel", /has no level in it/);
});

flow("a crowd walks to a click", async (user) => {
  await user.looksDown();
  await user.clicks([1.5, 1.5], [22, 2]);
  await user.chooses("Obstacles");
  await user.clicks([9, 13.4]);
  await user.chooses("Crowd");
  await user.clicks([18, 9.5]);
  await user.sees("#panel", /Walking[1-9]/);
  await user.chooses("Paths");
  await user.presses("Whole level");
  await user.shoots("paths");
  await user.chooses("Crowd");
  await user.sees("#panel", /Arrived24/);
  await user.shoots("crowd");
});

flow("a click tells why a spot is not walkable, and why there is no path", async (user) => {
  await user.looksDown();
  await user.chooses("Why not?");
  await user.clicks([9, 3]);
  await user.sees(".verdict", /^Walkable/);
  await user.clicks([17, 5.8]);
  await user.sees(".verdict", /^Not walkable.*52.1 degrees/);
  await user.shoots("why");
  await user.chooses("Obstacles");
  await user.clicks([9, 3]);
  await user.chooses("Why not?");
  await user.clicks([9, 4.2]);
  await user.sees(".verdict", /^Not walkable.*an obstacle/);
  await user.sets("Climb", "0.25");
  await user.waitsForBake();
  await user.chooses("Paths");
  await user.clicks(EAST, [20, 2]);
  await user.sees(".verdict", /^No path.*52.1 degrees; the limit is 45/);
});

flow("the ten stages each have a view, counts and a time, and a click moves the cross-section", async (user, page) => {
  await user.chooses("Stages");
  await user.sees(".stages", /10. Detail[\d.]+ ms/);
  const [picture, views] = [page.locator("#section img"), new Set()];
  await page.getByRole("radio").first().focus();
  for (let stage = 1; stage <= 10; stage++) {
    await page.getByAltText(`The cross-section of stage ${stage},`).waitFor();
    await user.sees("#panel td", /^[1-9][\d,]*$/);
    views.add((await page.locator("#view").screenshot()).toString("base64"));
    if (stage === 5) await user.shoots("stages");
    await page.keyboard.press("ArrowDown");
  }
  assert.ok(views.size >= 9, "only the filters may leave this level as it was");
  await user.looksDown();
  await user.clicks([9, 3]);
  await page.getByAltText(/from 0.00, 0.00, (2.9|3.0)\d to 24.00/).waitFor();
  assert.ok(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
});

flow("a dropped level is baked, and its names stay text", async (user, page) => {
  const [name, node] = ["<img src=x> $(echo no) it's.obj", "<script>alert(1)</script>"];
  await user.drops(name, `o ${node}\n${FLOOR}`);
  await user.sees("#status", /^1 polygon in 1 island/);
  assert.equal(await page.locator("#file-name").textContent(), name);
  assert.equal(await page.locator("#names li").textContent(), node);
  assert.equal(await page.locator("#sidebar img, #sidebar script").count(), 0);
  const words = shell(`waymesh() { echo "$2"; }; ${await page.locator("#command").textContent()}`, scratchFolder());
  assert.equal(words, `${name}\n`);
});

flow("a Quake map gets z up and its player's size, and the next level gets neither", async (user, page) => {
  const planes = [
    "0 0 0 0 1 0 0 0 1",
    "0 0 0 0 0 1 1 0 0",
    "0 0 -8 1 0 -8 0 1 -8",
    "256 0 0 256 0 1 256 1 0",
    "0 256 0 1 256 0 0 256 1",
    "0 0 0 0 1 0 1 0 0",
  ];
  const brush = planes.map((points) => `${points.replace(/\S+ \S+ \S+/g, "( $& )")} stone 0 0 0 1 1`).join("\n");
  await user.drops("slab.map", `{\n"classname" "worldspawn"\n{\n${brush}\n}\n}\n`);
  await user.sees("#command", /slab.map --radius 16 --height 56 .*--up 0,0,1/);
  await user.sees("#file-facts", /^12 triangles, 256 × 256 × 8$/);
  await user.drops("floor.obj", FLOOR);
  await user.sees("#command", /floor.obj --radius 0.6 .*--up 0,1,0/);
  assert.equal(await page.locator("#messages").textContent(), "");
});

flow("a bad file gives a message, and leaves the level as it was", async (user) => {
  const before = await user.waitsForBake();
  await user.drops("broken.obj", "v 0 0 0\nf 1 2 999\n");
  await user.sees("#messages", /^broken.obj: .*line 2.*vertex/);
  await user.drops("empty.wm", "");
  await user.sees("#messages", /^empty.wm: /);
  assert.equal(await user.waitsForBake(), before);
  await user.drops("ceiling.obj", FLOOR.replace("1 2 3 4", "4 3 2 1"));
  await user.sees("#messages", /Nothing is walkable/);
});

flow("a path can be found by the keyboard alone, and the page fits its window", async (user, page) => {
  const press = async (key, times = 1) => {
    for (let time = 0; time < times; time++) await page.keyboard.press(key);
  };
  await press("3");
  await user.sees("#panel h2", /jump/);
  await press("1");
  for (let tabs = 0; tabs < 30 && !(await page.locator("#cursor").isVisible()); tabs++) await press("Tab");
  await press("ArrowLeft", 4);
  await press("Enter");
  await press("ArrowRight", 8);
  await press("Enter");
  await user.sees("#panel tr:visible", /^Exact[1-9]/);
  const overflows = (selector) =>
    page.locator(selector).evaluate((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  assert.deepEqual(await Promise.all(["html", "#sidebar", "#panel"].map(overflows)), [false, false, false]);
});
