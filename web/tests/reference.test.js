// Each setting, and one whole job, give the bytes that Rust does. crates/waymesh-binding/examples/reference has the cases.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Crowd, Edit, Field, Formation, importMesh, init, NavMesh, readLevel, Streamer, Volume } from "waymesh/tools";

const folder = process.env.WAYMESH_REFERENCE;
assert.ok(folder, "set WAYMESH_REFERENCE to the folder that `scripts/reference web` prints");
await init();

const read = (name) => readFileSync(join(folder, name));
const rows = (name) =>
  read(name)
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
const doubles = (numbers) => new Uint8Array(new Float64Array(numbers).buffer);
const level = () => readLevel(read("level.obj"));
const bake = (level, settings) => level.bakeWithReport(settings).mesh;
const mesh = NavMesh.fromBytes(read("mesh.wm"));
const trips = rows("trips.txt").map((row) => [row.slice(0, 3).map(Number), row.slice(3).map(Number)]);
const [[start, goal]] = trips;

/** From a value's text, and the numbers in that. */
const TYPES = {
  number: Number,
  whole: Number,
  flag: (text) => text === "true",
  text: String,
  word: String,
  pair: (_, numbers) => numbers,
  point: (_, numbers) => numbers,
  points: (_, numbers) => [numbers],
  transform: (_, numbers) => numbers,
  bounds: (_, numbers) => ({ low: numbers.slice(0, 3), high: numbers.slice(3) }),
  filter: (text) => ({ costs: { 0: Number(text) } }),
  areas: (_, numbers) => [{ volume: Volume.box(numbers.slice(0, 3), numbers.slice(3, 6)), id: numbers[6] }],
};

const JOBS = {
  bake: (settings) => bake(level(), settings).toBytes(),
  import: (settings) => importMesh(read("floors.obj"), settings).toBytes(),
  part(settings) {
    const own = level();
    own.add([0, 3, 0, 6, 3, 0, 0, 3, 6], [0, 1, 2], settings);
    return bake(own).toBytes();
  },
  path: (options) => doubles(mesh.paths(trips, options).flatMap((path) => [path.cost, ...path.points])),
  field(options) {
    const field = Field.of(mesh, [start], options);
    return doubles(trips.map(([from]) => field.at(from)?.cost ?? Infinity));
  },
  link(settings) {
    const [own, edge] = [mesh.copy(), (z) => [2, 4].map((x) => [x, 0, z])];
    own.edit(Edit.linkEdges(1, edge(2), edge(6), settings));
    return own.toBytes();
  },
  agent(settings) {
    const crowd = new Crowd(mesh);
    crowd.add(start, settings);
    return crowd.toBytes();
  },
  formation(settings) {
    const crowd = new Crowd(mesh);
    crowd.addGroup(Formation.line(settings));
    return crowd.toBytes();
  },
  streamer(settings) {
    const [own, streamer] = [mesh.copy(), new Streamer(9, settings)];
    for (const point of [start, goal]) streamer.update(own, [point], (key) => mesh.tileBytes(key));
    return own.toBytes();
  },
  walk() {
    const crowd = new Crowd(bake(level()));
    for (const trip of trips) crowd.add(trip[0]).patrol(trip);
    for (let step = 0; step < 1000; step++) crowd.step(1 / 32);
    return crowd.toBytes();
  },
};

function setting(word) {
  const [name, type, text] = word.split(/[:=]/);
  return [name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), TYPES[type](text, text.split(",").map(Number))];
}

for (const [job, file, ...words] of rows("cases.txt")) {
  test([job, ...words].join(" "), () => {
    assert.ok(read(file).equals(JOBS[job](Object.fromEntries(words.map(setting)))), "the bytes differ");
  });
}
