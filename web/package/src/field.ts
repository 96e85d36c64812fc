// Flow fields.

import type * as Raw from "../wasm/core.js";
import { wasm } from "./instance.js";
import { type NavMesh, rawMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import type { Crossing } from "./results.js";
import type { FieldOptions } from "./settings.js";
import type { Goal } from "./shape.js";
import type { Dimensions, Point, Vector } from "./values.js";

/** What a field says of one point. */
export interface Flow<D extends Dimensions = 3> {
  /** The point, as it has snapped to the mesh. */
  point: Vector<D>;
  /** Of the way to the nearest goal. */
  cost: number;
  /** That goal's place in the list. */
  goal: number;
  /** The corner to walk straight to, which at last is the goal. */
  next: Vector<D>;
  /** The link that the way takes from `next`. */
  link: (Crossing<D> & { isReversed: boolean }) | undefined;
}

/** The points `corner + across * column + down * row`. Each stands for the first ground at or under it. */
export interface FieldGrid<D extends Dimensions = 3> {
  corner: Point<D>;
  across: Point<D>;
  down: Point<D>;
  columns: number;
  rows: number;
}

/** The way from every point of a mesh to the nearest of some goals. It keeps the mesh as it was, until it is updated. */
export class Field<D extends Dimensions = 3> extends Owned {
  private constructor(mesh: NavMesh<D>, goals: readonly Goal[], options?: FieldOptions) {
    super(new (wasm().Field)(rawMesh(mesh), goals, options));
  }

  /** Finds the whole field. */
  static of<D extends Dimensions>(mesh: NavMesh<D>, goals: readonly Goal[], options?: FieldOptions): Field<D> {
    const field = new Field(mesh, goals, options);
    field.raw.finish();
    return field;
  }

  /** Starts a field that `advance` carries on, so that it can be spread over frames. */
  static begin<D extends Dimensions>(mesh: NavMesh<D>, goals: readonly Goal[], options?: FieldOptions): Field<D> {
    return new Field(mesh, goals, options);
  }

  /** @internal */
  get raw(): Raw.Field {
    return this.held("Field") as Raw.Field;
  }

  /** Grows it outward from the goals for about so many steps, and tells whether it is complete. */
  advance(steps: number): boolean {
    return this.raw.advance(steps);
  }

  get isComplete(): boolean {
    return this.raw.is_complete();
  }

  /** How far each goal moved to reach the mesh, or `undefined` for one that found no ground. */
  get moved(): (number | undefined)[] {
    return this.raw.moved() as (number | undefined)[];
  }

  /** Brings it up to date with a mesh that has changed. With no change, this costs nothing. */
  update(mesh: NavMesh<D>): void {
    this.beginUpdate(mesh);
    this.raw.finish();
  }

  /** The same, but `advance` does the work. */
  beginUpdate(mesh: NavMesh<D>): void {
    this.raw.begin_update(rawMesh(mesh));
  }

  /** The way from a point, with no search. `undefined` if no goal is reached from there, or the field has not come so far. */
  at(point: Point<D>): Flow<D> | undefined {
    return this.raw.at(point) as Flow<D> | undefined;
  }

  /** The cost and the next corner at each point of a grid, row after row. With no way, they are `Infinity` and `NaN`. */
  grid(layout: FieldGrid<D>): { costs: Float64Array; next: Float64Array } {
    return this.raw.grid(layout) as ReturnType<Field<D>["grid"]>;
  }
}
