// Searches over a plain grid.

import type * as Raw from "../wasm/core.js";
import { NavMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import { wasm } from "./instance.js";
import type { Filter } from "./settings.js";
import { checkNumbers } from "./values.js";

export type Cell = readonly [column: number, row: number];

export interface GridPath {
  /** A column and a row for every cell from the start to the goal. */
  cells: Int32Array;
  cost: number;
}

/** A grid as a 2D mesh. */
export interface Tilemap {
  /** Its area ids stand for the grid's distinct costs. */
  mesh: NavMesh<2>;
  /** The cost of each area id. */
  costs: number[];
  /** Gives the areas those costs. A query or an agent that is not given it takes all ground to cost 1. */
  filter: Filter;
}

/** A grid of costs. A cost is above 0, and `Infinity` blocks. */
export class Grid extends Owned {
  /** From one cost for each cell, row after row. */
  constructor(width: number, height: number, costs: ArrayLike<number>) {
    checkNumbers("costs", costs, "above 0", (cost) => cost > 0);
    super(new (wasm("waymesh").Grid)(width, height, new Float32Array(costs)));
  }

  get #raw(): Raw.Grid {
    return this.held("Grid") as Raw.Grid;
  }

  setCost(cell: Cell, cost: number): void {
    this.#raw.set_cost(cell, cost);
  }

  /** The cheapest path, or `undefined` if there is none. By default it may move diagonally. */
  path(from: Cell, to: Cell, options?: { diagonals?: boolean }): GridPath | undefined {
    return this.#raw.path(from, to, options) as GridPath | undefined;
  }

  /** A mesh of the open cells. Cell (x, y) becomes the square from (x, 0, y) to (x + 1, 0, y + 1), times the size. */
  toMesh(cellSize = 1): NavMesh {
    return new NavMesh(this.#raw.to_mesh(cellSize));
  }

  /**
   * A 2D mesh of the open cells, with their costs. Cell (x, y) becomes the square from (x, y) to (x + 1, y + 1), times the
   * cell size, which is 1 by default. The mesh keeps the radius from blocked cells and the rim, which is 0 by default.
   */
  toTilemap(options?: { cellSize?: number; radius?: number }): Tilemap {
    const { mesh, costs } = this.#raw.to_tilemap(options) as { mesh: Raw.NavMesh; costs: number[] };
    return { mesh: new NavMesh(mesh), costs, filter: { costs: Object.fromEntries(costs.entries()) } };
  }
}
