// A tool's answer, in words and as a mark on the level. It asks why when there is no ground or no way.

import type { Object3D } from "three";
import type { Finding, Triple } from "waymesh/tools";

import { causeOf } from "../derived/errors.js";
import { Latest } from "../derived/latest.js";
import { distance, triples } from "../derived/triples.js";
import { element } from "../page/dom.js";
import { reworded } from "../page/rewording.js";
import { figure, place, sentence } from "../page/wording.js";
import { COLORS } from "../view/colors.js";
import { dots, type Layer } from "../view/shapes.js";
import type { Bench } from "./tool.js";

/** What can be told of a mesh that has no level. */
const REASONS_OF_EDITS = ["obstacle", "link"];

export class Verdict {
  readonly element = element("div", { className: "verdict", role: "status", hidden: true });
  readonly #bench: Bench;
  readonly #layer: Layer;
  readonly #latest = new Latest();

  constructor(bench: Bench, parent?: Object3D) {
    [this.#bench, this.#layer] = [bench, bench.view.addLayer(parent)];
  }

  /** With no heading and no lines, it is hidden. */
  say(heading?: string, ...lines: string[]): void {
    this.#latest.forget();
    this.#layer.show();
    this.element.hidden = !heading && lines.length === 0;
    const head = heading ? [element("strong", {}, heading)] : [];
    this.element.replaceChildren(...head, ...lines.map((line) => element("div", {}, line)));
  }

  sayThereIsNoMesh(): void {
    this.say(undefined, this.#bench.world.bake.state === "running" ? "Waiting for the bake…" : "There is no mesh.");
  }

  explainSpot(heading: string, point: Triple, ifWalkable = () => this.#blameNothing(heading, point)): void {
    this.#ask(heading, [point], ifWalkable, () => this.#blameNothing(heading, point));
  }

  /** Both ends are on the mesh. */
  explainWay(heading: string, from: Triple, to: Triple): void {
    const { mesh, filter } = this.#bench.world;
    const stop = (options: object): Triple =>
      triples(mesh?.path(from, to, options).points ?? new Float64Array()).at(-1) ?? from;
    const blameGap = (): void => {
      const end = stop({ partial: true });
      this.#blame(heading, `the start's island comes no nearer to the goal than ${place(end)}`, end);
    };
    if (mesh?.path(from, to).status === "complete") {
      const end = stop({ filter, partial: true });
      this.#blame(heading, `every way leads over an area that is avoided, and ends at ${place(end)}`, end);
    } else this.#ask(heading, [from, to], blameGap, blameGap);
  }

  #ask(heading: string, ends: [Triple, Triple?], ifNothing: () => void, ifNoLevel: () => void): void {
    const { world } = this.#bench;
    const show = (finding: Finding | undefined): void => {
      if (!finding) ifNothing();
      else if (world.project.source.isMesh && !REASONS_OF_EDITS.includes(finding.reason)) ifNoLevel();
      else this.#blame(heading, finding.message, finding.point);
    };
    this.say(heading, "Looking for the cause…");
    this.#latest.ask(
      () => world.explain(...ends),
      show,
      (error) => this.say(undefined, this.#worded(causeOf(error))),
    );
  }

  #blameNothing(heading: string, point: Triple): void {
    const { mesh, project } = this.#bench.world;
    const nearest = mesh?.nearest(point);
    const gap = nearest ? `, and the nearest is ${figure(distance(point, nearest), 2)} away` : "";
    const advice = project.source.isMesh ? ". Open the level itself to learn why" : "";
    this.#blame(heading, `the mesh has no ground at ${place(point)}${gap}${advice}`, nearest ?? point);
  }

  #blame(heading: string, message: string, point: Triple): void {
    this.say(heading, this.#worded(message));
    const at = this.#bench.view.space.allToView(point);
    const [rim, middle] = [dots(at, COLORS.ink, 22), dots(at, COLORS.cause, 18)];
    [rim.renderOrder, middle.renderOrder] = [8, 9];
    this.#layer.show(rim, middle);
  }

  #worded(message: string): string {
    return `${sentence(reworded(message, this.#bench.world.project.settings))}.`;
  }
}
