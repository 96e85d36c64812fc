// A crowd that walks to the last click. It goes on under the other tools.

import { CapsuleGeometry, InstancedMesh, Matrix4, MeshLambertMaterial } from "three";
import { Crowd, type NavMesh, type Triple } from "waymesh";

import { button, element, hint, numberField, tableRow } from "../dom.js";
import { figure } from "../wording.js";
import type { Bench, Tool } from "./tool.js";

const STATES = { pending: "Planning", moving: "Walking", arrived: "Arrived", no_path: "No path" };
const SPEED_HEIGHTS = 1.6;
/** A slow frame counts for no more, so that a tab that was hidden does not jump. */
const LONGEST_SECONDS = 0.25;

export function crowdTool({ world, view }: Bench): Tool {
  const [layer, rows] = [view.addLayer(), element("tbody")];
  let walkers: { crowd: Crowd; bodies: InstancedMesh } | undefined;
  let [count, seed] = [24, 0];
  let frame: number | undefined;

  /** An agent of no width still needs a body. */
  const bodyRadius = (): number => Math.max(0.7 * world.size.radius, 0.1 * world.size.height);

  function gather(mesh: NavMesh, goal: Triple): NonNullable<typeof walkers> {
    const [crowd, radius, { height }] = [new Crowd(mesh), bodyRadius(), world.size];
    const settings = { radius, height, speed: SPEED_HEIGHTS * height, acceleration: 4 * SPEED_HEIGHTS * height };
    for (const start of triples(mesh.sample(count, { seed, reachableFrom: goal }))) crowd.add(start, settings);
    const shape = new CapsuleGeometry(radius, Math.max(0, 0.8 * height - 2 * radius), 4, 14).translate(
      0,
      0.4 * height,
      0,
    );
    const bodies = new InstancedMesh(shape, new MeshLambertMaterial({ color: "#2d4a8a" }), crowd.agents.length);
    bodies.frustumCulled = false;
    layer.show(bodies);
    return { crowd, bodies };
  }

  function step(seconds: number): void {
    frame = undefined;
    if (!walkers) return;
    const { crowd, bodies } = walkers;
    crowd.step(seconds);
    const [states, positions] = [crowd.agents.map((agent) => agent.state), new Float64Array(3 * bodies.count)];
    crowd.positions(positions);
    triples(positions).forEach((at, number) =>
      bodies.setMatrixAt(number, new Matrix4().makeTranslation(view.space.toView(at))),
    );
    bodies.instanceMatrix.needsUpdate = true;
    view.redraw();
    rows.replaceChildren(
      ...Object.entries(STATES).map(([state, name]) =>
        tableRow([name], figure(states.filter((own) => own === state).length)),
      ),
    );
    if (states.some((state) => state === "moving" || state === "pending")) wake();
  }

  function wake(): void {
    const asked = performance.now();
    frame ??= requestAnimationFrame(() => step(Math.min((performance.now() - asked) / 1000, LONGEST_SECONDS)));
  }

  function dismiss(): void {
    walkers?.crowd.free();
    walkers = undefined;
    layer.show();
    rows.replaceChildren();
    view.redraw();
  }

  world.onChange(() => {
    if (walkers && world.mesh) walkers.crowd.mesh = world.mesh;
    else dismiss();
    wake();
  });

  const size = numberField("Agents", { value: String(count), min: "1", max: "10000", step: "1" }, (value) => {
    count = value;
    dismiss();
  });
  return {
    name: "Crowd",
    panel: [
      element("h2", {}, "Send a crowd"),
      hint("Click where they should gather. They set off from all over that ground."),
      element("div", { className: "row" }, size, button("Dismiss", dismiss)),
      element("table", {}, rows),
    ],
    click(point) {
      const goal = world.mesh?.nearest(point);
      if (!world.mesh || !goal) return;
      walkers ??= gather(world.mesh, goal);
      const within = { center: goal, radius: 3 * bodyRadius() * Math.sqrt(count) };
      const goals = triples(world.mesh.sample(count, { seed: ++seed, reachableFrom: goal, within }));
      for (const [number, agent] of walkers.crowd.agents.entries()) agent.goTo(goals[number] ?? goal);
      wake();
    },
  };
}

function triples(coordinates: Float64Array): Triple[] {
  return Array.from(
    { length: coordinates.length / 3 },
    (_, number) => [...coordinates.subarray(3 * number, 3 * number + 3)] as Triple,
  );
}
