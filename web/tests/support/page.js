// The built inspector in headless Chromium, and what a user does to it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, preview } from "vite";

import { launch } from "./browser.js";
import { WEB } from "./program.js";

await build({ root: WEB, logLevel: "error" });
const server = await preview({ root: WEB, preview: { host: "127.0.0.1", port: 0 } });
const [address] = server.resolvedUrls.local;
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

/** A test on a fresh page of a laptop's size. It fails on any error in the console, and any request to another site. */
export function flow(name, steps) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(address) || faults.push(request.url()),
    );
    try {
      await page.goto(address);
      const user = new User(page);
      await user.sees("#status", /polygons/);
      await steps(user, page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

class User {
  #page;
  #toPixel;

  constructor(page) {
    this.#page = page;
  }

  /** Waits for a text, and gives the match. */
  async sees(selector, pattern) {
    const locator = this.#page.locator(selector);
    const found = locator.filter({ hasText: pattern }).first();
    await found
      .waitFor()
      .catch(async () => assert.fail(`${selector} has ${await locator.allTextContents()}, not ${pattern}`));
    return pattern.exec(await found.textContent());
  }

  async chooses(tool) {
    await this.#page.getByRole("tab", { name: tool }).click();
  }

  async presses(name) {
    await this.#page.getByRole("button", { name }).click();
  }

  async sets(label, value) {
    const field = this.#page.locator("#settings").getByLabel(label);
    if ((await field.evaluate((each) => each.tagName)) === "SELECT") await field.selectOption(value);
    else await field.fill(value).then(() => field.press("Tab"));
  }

  /** The status, once the bake that has begun is over. */
  async waitsForBake() {
    return (await this.sees("#status", /^(.*area of [\d,.]+|No mesh)\./))[1];
  }

  async drops(name, content) {
    const dataTransfer = await this.#page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.#page.dispatchEvent("body", "drop", { dataTransfer });
  }

  /** Looks from above, and learns from two points of the courtyard's ground where all others are on the screen. */
  async looksDown() {
    await this.presses("From above");
    const { x, y, width, height } = await this.#page.locator("#view").boundingBox();
    const samples = [];
    for (const [across, down] of [
      [0.42, 0.5],
      [0.6, 0.66],
    ]) {
      const pixel = [x + across * width, y + down * height];
      await this.#page.locator("#pointer").evaluate((readout) => readout.replaceChildren());
      await this.#page.mouse.move(...pixel);
      samples.push({ pixel, place: (await this.sees("#pointer", /^(\S+), 0\.00, (\S+)$/)).slice(1).map(Number) });
    }
    const [one, other] = samples;
    const scale = (other.pixel[0] - one.pixel[0]) / (other.place[0] - one.place[0]);
    this.#toPixel = (place) => place.map((along, axis) => one.pixel[axis] + scale * (along - one.place[axis]));
  }

  async clicks(...places) {
    for (const place of places) await this.#page.mouse.click(...this.#toPixel(place));
  }

  async drags(from, to) {
    await this.#page.mouse.move(...this.#toPixel(from));
    await this.#page.mouse.down();
    await this.#page.mouse.move(...this.#toPixel(to), { steps: 3 });
    await this.#page.mouse.up();
  }

  async shoots(name) {
    await this.#page.screenshot({ path: join(WEB, "screenshots", `${name}.png`) });
  }
}
