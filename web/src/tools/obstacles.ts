// Obstacles that are placed by a click, and moved by a drag or by their numbers.

import { Plane, Vector3 } from "three";

import { element, hint, numberField, removeButton } from "../dom.js";
import { COLORS, cylinder } from "../view/shapes.js";
import { sentence } from "../wording.js";
import type { Obstacle } from "../world.js";
import type { Bench, Tool } from "./tool.js";

export function obstaclesTool({ world, view, scenery }: Bench): Tool {
  const [layer, list] = [view.addLayer(), element("ul", { className: "list" })];
  let isTyping = false;

  function item(obstacle: Obstacle): HTMLElement {
    const field = (label: string, value: number, set: (value: number) => void): HTMLElement =>
      numberField(label, { value: String(value) }, (value) => {
        set(value);
        isTyping = true;
        world.applyEdits();
        isTyping = false;
      });
    const remove = removeButton(obstacle.name, () => {
      world.obstacles = world.obstacles.filter((other) => other !== obstacle);
      world.applyEdits();
    });
    const axes = ["x", "y", "z"].map((name, axis) =>
      field(name, obstacle.base[axis] ?? 0, (value) => (obstacle.base[axis] = value)),
    );
    const sizes = (["radius", "height"] as const).map((name) =>
      field(sentence(name), obstacle[name], (value) => (obstacle[name] = value)),
    );
    const rows = [
      element("div", { className: "row" }, ...axes),
      element("div", { className: "row" }, ...sizes, remove),
    ];
    return element("li", {}, element("fieldset", {}, element("legend", {}, sentence(obstacle.name)), ...rows));
  }

  world.onChange(() => {
    layer.show(
      ...world.obstacles.map(({ base, radius, height }) =>
        cylinder(view.space.toView(base), radius, height, COLORS.obstacle),
      ),
    );
    // New fields would take the keyboard's place away.
    if (!isTyping || list.children.length !== world.obstacles.length)
      list.replaceChildren(...world.obstacles.map(item));
  });

  return {
    name: "Obstacles",
    panel: [
      element("h2", {}, "Block the way"),
      hint("Click to place an obstacle, and drag one to move it. Paths and the crowd follow."),
      list,
    ],
    click(base) {
      const { height } = world.size;
      world.obstacles.push({ name: world.newName("obstacle"), base, radius: 0.4 * height, height: 0.6 * height });
      world.applyEdits();
    },
    grab(ray) {
      const hit = view.firstHit(ray, layer.children);
      const obstacle = hit && world.obstacles[layer.children.indexOf(hit.object)];
      if (!obstacle) return undefined;
      const [grip, level] = [hit.point.clone().sub(hit.object.position), new Plane(new Vector3(0, -1, 0), hit.point.y)];
      return ({ ray }) => {
        const base = ray.intersectPlane(level, new Vector3())?.sub(grip);
        if (!base) return;
        obstacle.base = scenery.groundUnder(base, world.size.height) ?? view.space.toLevel(base);
        world.applyEdits();
      };
    },
  };
}
