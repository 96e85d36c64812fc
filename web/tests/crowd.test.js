// Every order of a crowd, its groups and its meters.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, Edit, Field, FlowMeter, Formation, Goal, init, NavMesh, Search, Volume } from "waymesh";

import { assertMistakes, EAST, near, ring, square, walk, wall, WEST } from "./support/meshes.js";

await init();

const distance = (one, other) => Math.hypot(...one.map((value, axis) => value - other[axis]));

test("each order brings an agent where it says", () => {
  const [mesh, search] = [square(), new Search()];
  search.find(mesh, WEST, EAST, new Float32Array(30));
  const orders = [
    (agent) => agent.goTo(Goal.within([19, 0, 10], 1), { urgent: true }),
    (agent) => agent.goToNearest([[19, 0, 19], EAST]),
    (agent) => agent.goThrough([[10, 0, 2], EAST]),
    (agent) => agent.goAlong(search),
    (agent) => agent.followField(Field.of(mesh, [EAST])),
  ];
  for (const order of orders) {
    const crowd = new Crowd(mesh);
    const agent = crowd.add(WEST, { speed: 4 });
    order(agent);
    walk(crowd, 10);
    assert.equal(agent.state, "arrived", String(order));
    for (const point of [agent.position, agent.destination]) near(distance(point, EAST), 0, 1.01);
  }
});

test("a vehicle ends up facing the way that it was told, and can be made a walker again", () => {
  const crowd = new Crowd(square());
  const car = crowd.add(WEST, { turnRadius: 1, speed: 4 });
  car.setFacing([0, 0, 1]);
  near(car.facing[2], 1);
  car.goTo(EAST, { facing: [1, 0, 0] });
  walk(crowd, 20);
  assert.equal(car.state, "arrived");
  near(car.facing[0], 1, 0.05);
  car.configure({ turnRadius: null });
  car.goTo([18, 0, 14]);
  walk(crowd, 1);
  near(car.position[0], 18, 0.1);
  near(crowd.add(WEST, { pedestrian: true }).radius, 0.2);
});

test("an agent tells the link at which it waits", () => {
  const crowd = new Crowd(square());
  crowd.mesh.edit(wall, Edit.link(1, [3, 0, 10], [6, 0, 10], { id: 7, arc: 1 }));
  const agent = crowd.add(WEST, { waitingAtLinks: true });
  agent.goTo(EAST);
  const reached = walk(crowd, 3).find(({ type }) => type === "reached_link");
  assert.deepEqual(reached, { agent, type: "reached_link", link: agent.link });
  assert.deepEqual(agent.link, { id: 7, kind: 0, arc: 1, from: [3, 0, 10], to: [6, 0, 10] });
  agent.finishLink();
  assert.equal(agent.link, undefined);
});

test("an agent tells who blocks it", () => {
  const mesh = NavMesh.draw([{ outline: ring(0, 20) }]);
  mesh.edit(
    Edit.obstacle(1, Volume.box([9, -1, -1], [11, 2, 9.9])),
    Edit.obstacle(2, Volume.box([9, -1, 10.1], [11, 2, 21])),
  );
  const crowd = new Crowd(mesh);
  const [agent, guard] = [crowd.add(WEST), crowd.addBody([10, 0, 10], 1)];
  agent.goTo(EAST);
  assert.equal(walk(crowd, 15).find(({ type }) => type === "blocked").by, guard);
  assert.equal(agent.blocker, guard);
  assert.deepEqual([agent.isBody, guard.isBody, agent.isPaused], [false, true, false]);
});

test("a group marches in its formation, is measured, and comes back from its bytes", () => {
  const crowd = new Crowd(square());
  const [agents, group] = [[1, 2, 3].map((x) => crowd.add([x, 0, 4])), crowd.addGroup(Formation.column())];
  const meter = new FlowMeter(crowd, [7, 0, 0], [7, 0, 20]);
  group.add(...agents);
  group.setFormation(Formation.line({ spacing: 2 }));
  group.goTo([16, 0, 4], { facing: [1, 0, 0] });
  for (let step = 0; step < 600; step++) {
    crowd.step(1 / 30);
    meter.record(1 / 30);
  }
  assert.deepEqual([group.state, group.destination], ["arrived", [16, 0, 4]]);
  assert.deepEqual(agents.map(({ position: [x, , z] }) => [x, z].map(Math.round)).sort(), [
    [16, 2],
    [16, 4],
    [16, 6],
  ]);
  assert.ok(agents.every((agent, at) => agent.group === group && group.members[at] === agent));
  assert.equal(meter.crossings().length, 3);
  assert.equal(crowd.density(ring(0, 20)).count, 3);
  assert.equal(Crowd.fromBytes(crowd.toBytes(), crowd.mesh).groups[0].members.length, 3);
  group.remove();
  assert.deepEqual([crowd.groups, agents[0].group], [[], undefined]);
  assert.throws(() => group.state, { name: "WaymeshError" });
});

test("a wrong order or member is an error, and spoils nothing", () => {
  const crowd = new Crowd(square());
  const [agent, group, stranger] = [crowd.add(WEST), crowd.addGroup(), new Crowd(crowd.mesh).add(WEST)];
  const field = Field.of(crowd.mesh, [EAST]);
  field.free();
  assertMistakes([
    [() => agent.goTo(null), "TypeError", /goal must be a point/],
    [() => agent.goTo(EAST, { hurry: true }), "TypeError", /options.hurry is not a setting/],
    [() => agent.goAlong(crowd.mesh.path(WEST, EAST)), "TypeError", /must be a Search/],
    [() => agent.followField(field), "Error", /this Field has been freed/],
    [() => group.add(agent, stranger), "TypeError", /same crowd/],
    [() => group.follow(undefined), "TypeError", /same crowd/],
    [() => crowd.addGroup("line"), "TypeError", /made by a function of Formation/],
    [() => crowd.addGroup(Formation.files(0)), "WaymeshError", /0/],
    [() => new FlowMeter(null, WEST, EAST), "TypeError", /must be a Crowd/],
  ]);
  assert.deepEqual([agent.state, group.members], ["idle", []]);
});
