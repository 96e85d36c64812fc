// The inspector loses no work, and what goes out of it is what it shows.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { LEVEL, TAB } from "./stored/1-inspector.js";
import { box, COURTYARD, FLOOR, quakeSlab, SHUT_YARDS, YARDS } from "./support/levels.js";
import { flow } from "./support/page.js";
import { scratchFolder, shell } from "./support/program.js";

async function addObstacleAndLink(user) {
  await user.looksDown();
  await user.chooses("Obstacles");
  await user.clicks([5, 11]);
  await user.chooses("Links");
  await user.clicks([10, 5], [13, 5]);
  return user.waitsForBake();
}

flow("each kind of setting changes the mesh, and can be undone and redone", async (user, page) => {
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
  assert.equal(await user.field("Partition").count(), 0);
  for (const before of seen.slice(0, -1).reverse()) {
    await page.keyboard.press("Control+z");
    assert.equal(await user.waitsForBake(), before);
  }
  assert.equal(await user.field("Radius").inputValue(), "0.6");
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await user.waitsForBake(), seen[1]);
  await user.sets("Radius", "");
  assert.equal(await user.field("Radius").inputValue(), "0.3");
});

flow("a saved mesh lists its edits, keeps them beside new ones, and lets them be changed", async (user, page) => {
  const [folder, huge] = [scratchFolder(), "18446744073709551615"];
  writeFileSync(join(folder, "yards.obj"), YARDS);
  writeFileSync(
    join(folder, "edits.json"),
    `[{"link": {"name": "link 1", "from": [8, 0, 2], "to": [13, 0, 2], "kind": 3, "id": ${huge}}}, {"disable": "link 1"},
      {"obstacle": {"name": "obstacle 2", "box": [[2, 0, 2], [4, 1, 3]], "turn": 30}},
      {"obstacle": {"name": ${huge}, "cylinder": {"base": [16, 0, 11], "radius": 1, "height": 1}}},
      {"area": {"name": "it's <b>\\\\n", "id": 2, "outline": [[1, 0, 9], [5, 0, 9], [1, 0, 13]]}}]`,
  );
  shell("waymesh bake yards.obj -o saved.wm && waymesh edit saved.wm edits.json -o saved.wm", folder);
  const saved = readFileSync(join(folder, "saved.wm"));
  await user.opens("saved.wm", saved);
  assert.ok((await user.downloads()).bytes.equals(saved));
  await user.looksDown([0.35, 0.5], [0.62, 0.45]);
  await user.chooses("Areas");
  assert.deepEqual(await user.listed(), ["it's <b>\\n"]);
  await page.getByText("it's <b>").click();
  await user.sets("Turn", "10");
  await user.chooses("Obstacles");
  await user.clicks([6, 6]);
  await user.drags([3, 2.5, 1], [6, 2.5, 1]);
  assert.deepEqual(await user.listed(), ["obstacle 2", huge, "obstacle 3"]);
  await user.presses(`Remove ${huge}`);
  await user.chooses("Links");
  await page.getByText("link 1").click();
  await user.field("Switched off").uncheck();
  await page.reload();
  await user.waitsForBake();

  writeFileSync(join(folder, "new.wm"), (await user.checksCommand({ "saved.wm": saved })).bytes);
  const written = shell("waymesh export new.wm -o held.json > /dev/null && cat held.json", folder);
  const [{ link }, ...shapes] = JSON.parse(written);
  assert.ok(link.kind === 3 && written.includes(`"id":${huge}`) && shapes.length === 3, written);
  const moved = shapes.find(({ obstacle }) => obstacle?.name === "obstacle 2").obstacle;
  assert.ok(Math.abs(moved.box[0][0] - 5) < 0.2 && moved.turn === 30, written);
});

flow("a saved link that an obstacle covers can be changed, and stays in the mesh", async (user, page) => {
  await addObstacleAndLink(user);
  await user.chooses("Obstacles");
  await user.clicks([9.8, 5]);
  const saved = await user.downloads();
  await user.opens(saved.name, saved.bytes);
  await user.chooses("Links");
  await page.locator(".edits summary").click();
  await user.sets(/^Cost$/, "3");
  const changed = await user.checksCommand({ [saved.name]: saved.bytes });
  await user.opens(changed.name, changed.bytes);
  await user.sees(".edits li", /^link 1.*Asleep: an obstacle covers/);
  await page.locator(".edits summary").click();
  assert.equal(await user.field(/^Cost$/).inputValue(), "3");
});

flow("undo takes back an outline's corner, and waits for a drag to end", async (user, page) => {
  await addObstacleAndLink(user);
  await user.chooses("Areas");
  await user.clicks([14, 7], [19, 7], [19, 10]);
  await page.keyboard.press("Control+z");
  assert.ok(await page.getByRole("button", { name: "Finish" }).isDisabled());
  await user.chooses("Obstacles");
  await page.mouse.move(...user.toPixel([5, 11]));
  await page.mouse.down();
  await page.mouse.move(...user.toPixel([6, 9]));
  await page.keyboard.press("Control+z");
  await page.mouse.up();
  await user.sees("#command", /link 1.*obstacle 1/);
});

flow("an edit that cannot apply sleeps, is marked, and wakes again", async (user, page) => {
  const edited = await addObstacleAndLink(user);
  await user.sets("Radius", "2");
  await user.sees(".edits li", /^link 1.*Asleep: one of its ends is off the mesh/);
  await user.sees("#status", /1 edit asleep/);
  await user.checksCommand({ "courtyard.obj": COURTYARD });
  await user.presses("Undo");
  await user.sets("Up", "z");
  await user.waitsForBake();
  assert.deepEqual(await user.listed(), ["link 1"]);
  await user.sets("Up", "y");
  assert.equal(await user.waitsForBake(), edited);

  await user.chooses("Obstacles");
  const radius = page.locator(".edits").getByLabel("Radius");
  await radius.fill("-1").then(() => radius.press("Tab"));
  await user.sees(".edits li", /^obstacle 1.*Asleep: it has the radius -1/);
  assert.ok(
    await page
      .locator(".edits")
      .getByLabel("Height")
      .evaluate((field) => field === document.activeElement),
  );
  await radius.fill("1e300").then(() => radius.press("Tab"));
  await user.presses("Undo");
  await user.presses("Undo");
  await user.sets(/^y$/, "50");
  await user.sees(".edits li", /^obstacle 1.*Asleep: it touches no ground/);
  await user.presses("Undo");
  assert.equal(await user.waitsForBake(), edited);

  await user.looksDown();
  await user.clicks([9.8, 5]);
  await user.chooses("Links");
  await user.sees(".edits li", /Asleep: an obstacle covers one of its ends/);
  await user.checksCommand({ "courtyard.obj": COURTYARD });
});

flow("a double click adds one and removes one, and a drag is one step", async (user, page) => {
  await user.looksDown();
  await user.chooses("Obstacles");
  await user.clicks([5, 11], [9, 3]);
  await page.mouse.dblclick(...user.toPixel([18, 9]));
  assert.deepEqual(await user.listed(), ["obstacle 1", "obstacle 2", "obstacle 3"]);
  await page.getByRole("button", { name: "Remove obstacle 1" }).dblclick();
  assert.deepEqual(await user.listed(), ["obstacle 2", "obstacle 3"]);
  const before = await user.downloads();
  await user.drags([9, 3, 1.2], [8, 9, 1.2]);
  assert.notDeepEqual(await user.downloads(), before);
  await user.presses("Undo");
  assert.deepEqual(await user.downloads(), before);
  await user.presses("Undo");
  assert.equal((await user.listed()).length, 3);
});

flow("the work and its history outlast a reload, another file and another tab", async (user, page) => {
  const edited = await addObstacleAndLink(user);
  await user.opens("yards.obj", YARDS);
  await user.sets("Radius", "0.5");
  const yards = await user.waitsForBake();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("#status", { hasText: yards }).waitFor();
  await other.getByLabel("Radius").fill("0.9");
  await other.keyboard.press("Tab");
  await other.locator("#command", { hasText: "--radius 0.9" }).waitFor();

  await page.reload();
  assert.equal(await user.waitsForBake(), yards);
  await other.getByLabel("Radius").fill("0.8");
  await other.reload();
  await other.locator("#command", { hasText: "--radius 0.8" }).waitFor();
  await page.goto("about:blank");
  await page.goBack();
  assert.equal(await user.waitsForBake(), yards);
  await user.presses("Undo");
  await user.presses("Undo");
  await user.sees("#file-name", /^courtyard.obj$/);
  assert.equal(await user.waitsForBake(), edited);
});

flow("work that version 1 of the database holds opens whole", async (user, page) => {
  // A map reaches the page only as a list.
  const text = JSON.stringify(TAB, (_, value) => (value instanceof Map ? [...value] : value));
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  const address = page.url();
  await page.goto(`${address}blank`);
  await page.evaluate(
    async ([text, level]) => {
      const tab = JSON.parse(text, (key, value) => (key === "roles" ? new Map(value) : value));
      await new Promise((resolve) => (indexedDB.deleteDatabase("waymesh-inspector").onsuccess = resolve));
      const request = indexedDB.open("waymesh-inspector", 1);
      request.onupgradeneeded = () => {
        const { id, name } = tab.timeline.present.project.source;
        request.result.createObjectStore("tabs").put(tab, tab.id);
        request.result.createObjectStore("files").put([new File([level], name)], id);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    [text, LEVEL],
  );
  await page.goto(address);
  await user.sees("#file-name", /^kept.obj$/);
  await user.sees("#command", /--radius 0.5 .* --skip=lawn/);
  for (const [tool, name] of Object.entries({ Obstacles: /well/, Links: /leap/, Areas: /mud/ })) {
    await user.chooses(tool);
    assert.match(String(await user.listed()), name);
  }
  assert.equal(await user.field("Cost of area 3").inputValue(), "7");
  await user.presses("Redo");
  await user.sees("#status", /area of 171\b/);
  await user.presses("Undo");
  await user.presses("Undo");
  await user.sees("#status", /2 islands/);
});

flow("a level that is exported again keeps its work, until the user starts afresh", async (user) => {
  await user.opens("yards.obj", SHUT_YARDS);
  await user.sets("Radius", "0.5");
  await user.chooses("Obstacles");
  await user.looksDown();
  await user.clicks([5, 5]);
  await user.opens("floor.obj", FLOOR);
  await user.drops("yards.obj", YARDS);
  await user.sees("#messages", /keeps its settings and edits/);
  await user.sees("#command", /--radius 0.5 .*obstacle 1/);
  await user.sees("#status", / 1 island/);
  await user.presses("Start afresh");
  await user.sees("#command", /--radius 0.4 .*yards.wm$/);
});

flow("the mesh and the command that go out are those of what was just typed", async (user, page) => {
  const [folder, radius] = [scratchFolder(), user.field("Radius")];
  writeFileSync(join(folder, "courtyard.obj"), COURTYARD);
  shell("waymesh bake courtyard.obj --radius 0.25 --height 2 -o expected.wm", folder);
  await radius.fill("0.25");
  assert.ok((await user.downloads()).bytes.equals(readFileSync(join(folder, "expected.wm"))));
  await radius.fill("0.35");
  assert.match(await user.copiesCommand(), /--radius 0.35 /);
  await user.sets("Climb", "9");
  await user.sees("#messages", /Climb is 9/);
  assert.ok(await page.getByRole("button", { name: "Download mesh" }).isDisabled());
});

flow("a long bake shows its progress, and gives way to a newer one", async (user, page) => {
  await user.sets("Method", "voxel");
  const usual = await user.waitsForBake();
  await user.sets("Cell", "0.005");
  await page.waitForFunction(() => document.querySelector("progress:not([hidden])")?.position > 0);
  await user.sets("Cell", "");
  assert.equal(await user.waitsForBake(), usual);
  assert.equal(await page.locator("#messages").textContent(), "");
});

flow("a bad file gives a message, and the bake that is running goes on", async (user) => {
  const release = await user.holdsUp("bake");
  await user.sets("Radius", "0.3");
  await user.drops("broken.obj", "v 0 0 0\nf 1 2 999\n");
  await user.sees("#messages", /^broken.obj: .*line 2.*vertex/);
  await user.drops("empty.wm", "");
  await user.sees("#messages", /^empty.wm: /);
  await user.sees("#status", /^Baking/);
  await release();
  await user.sees("#command", /courtyard.obj --radius 0.3 /);
  await user.drops("ceiling.obj", FLOOR.replace("-4 -3 -2 -1", "-1 -2 -3 -4"));
  await user.sees("#messages", /^Nothing is walkable/);
});

flow("a file that is being read outlasts a change of setting, and gives way to a later file", async (user) => {
  const release = await user.holdsUp("contents");
  await user.drops("first.obj", YARDS);
  await user.drops("second.obj", FLOOR);
  await user.sees("#reading", /second.obj/);
  await user.sets("Radius", "0.3");
  await user.sees("#command", /courtyard.obj --radius 0.3 /);
  await release();
  await user.sees("#command", /second.obj --radius 0.4 /);
  await user.presses("Undo");
  await user.sees("#file-name", /^courtyard.obj$/);
});

flow("each file starts with its own agent, method and up", async (user, page) => {
  await user.sets("Method", "exact");
  await user.sets("Slope", "30");
  await user.opens("slab.map", quakeSlab());
  await user.sees("#command", /slab.map --radius 16 --height 56 .*--method hybrid --up 0,0,1/);
  await user.sees("#file-facts", /^12 triangles, 256 × 256 × 8$/);
  const mesh = await user.downloads();
  await user.opens(mesh.name, mesh.bytes);
  await user.sees("#file-facts", /baked already, for a radius of 16/);
  assert.equal(await user.field("Method").count(), 0);
  await user.opens("block.obj", box("block", [0, 10], [0, 1], [0, 10]));
  await user.sees("#command", /block.obj --radius 0.4 --height 1.8 --climb 0.4 --slope 45 --method hybrid --up 0,1,0/);
  assert.deepEqual(await Promise.all(["Radius", "Up"].map((label) => user.field(label).inputValue())), ["0.4", "y"]);
  assert.equal(await page.locator("#messages").textContent(), "");
});

flow("names stay text, in the page and in the command", async (user, page) => {
  const [name, part] = ["-$(echo no) &lt; it's.obj", "-<script>alert(1)</script>=$(echo no)"];
  const level = FLOOR + box(part, [4, 6], [0, 3], [4, 6]);
  await user.opens(name, level);
  await page.locator("#parts summary").click();
  await user.sets(part, "hidden");
  await user.sees("#status", /^1 polygon in 1 island/);
  assert.equal(await page.locator("#sidebar img, #sidebar script").count(), 0);
  await user.checksCommand({ [name]: level });
});
