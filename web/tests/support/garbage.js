// Prints the bytes of garbage for each call of a search, and of a plain path.

import { getHeapSpaceStatistics } from "node:v8";

import { init, Search } from "waymesh";

import { square } from "./meshes.js";

await init();

const [mesh, search, out] = [square(), new Search(), new Float32Array(30)];
const [from, to] = [[2.5, 0, 10.5], { x: 18.5, y: 0, z: 9.5 }];
const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;

function bytesEach(find) {
  const rounds = Array.from({ length: 41 }, () => {
    const before = young();
    for (let call = 0; call < 1000; call++) find();
    return Math.abs(young() - before) / 1000;
  });
  // The first rounds run before the engine has compiled anything, and a few others meet a collection.
  return rounds.sort((one, other) => one - other)[20];
}

console.log(JSON.stringify([() => search.find(mesh, from, to, out), () => mesh.path(from, to)].map(bytesEach)));
