// The levels of the benchmark, as flat arrays that both sides take.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ positions: Float32Array, indices: Uint32Array }} Soup */

/**
 * RecastDemo's levels, if the corpus is there.
 * @param {string} corpus
 * @returns {[string, Soup][]}
 */
export function corpusLevels(corpus) {
  const files = ["dungeon", "nav_test", "undulating"].map((name) => ({
    name,
    file: join(corpus, "levels/recast", `${name}.obj`),
  }));
  return files.filter(({ file }) => existsSync(file)).map(({ name, file }) => [name, readObj(file)]);
}

/**
 * The module that is measured has no readers, and these files are plain.
 * @param {string} file
 * @returns {Soup}
 */
function readObj(file) {
  const lines = readFileSync(file, "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const numbers = (/** @type {string} */ kind) =>
    lines.filter(([word]) => word === kind).map((words) => words.slice(1).map(parseFloat));
  const fans = numbers("f").flatMap((face) => face.slice(2).flatMap((last, at) => [face[0], face[at + 1], last]));
  return {
    positions: new Float32Array(numbers("v").flat()),
    indices: Uint32Array.from(fans, (vertex = NaN) => vertex - 1),
  };
}

/**
 * 200 m of rolling ground in 45,000 triangles, with some mounds that are too steep.
 * @returns {Soup}
 */
export function hills() {
  const [squares, side] = [150, 200 / 150];
  const positions = [];
  const indices = [];
  for (let row = 0; row <= squares; row++) {
    for (let column = 0; column <= squares; column++) {
      const mound = row % 13 < 2 && column % 17 < 3 ? 3 : 0;
      positions.push(column * side, 3 * Math.sin(column / 11) * Math.cos(row / 14) + mound, row * side);
      const [at, below] = [row * (squares + 1) + column, (row + 1) * (squares + 1) + column];
      if (row < squares && column < squares) indices.push(at, below, below + 1, at, below + 1, at + 1);
    }
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}
