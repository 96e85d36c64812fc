// A mesh and its queries.

import type * as Raw from "../wasm/core.js";
import type { Edit, Name } from "./edit.js";
import { wasm } from "./instance.js";
import { Owned } from "./owned.js";
import type { Corridor, Path, Polygon, RayEnd, Summary, Wall } from "./results.js";
import type { Box, Filter, ImportSettings, PathOptions } from "./settings.js";
import type { Goal } from "./shape.js";
import {
  type AnyPoint,
  type Bytes,
  type Dimensions,
  type Point,
  type TileKey,
  toBytes,
  type Vector,
} from "./values.js";

/** Ground that is drawn by hand. */
export interface Floor {
  /** Three corners or more, in either winding. */
  outline: readonly Point[];
  holes?: readonly (readonly Point[])[];
  /** Its area id. Default: 0. */
  area?: number;
}

/** Three corners or more, in either winding. */
type Outline = readonly Point<2>[];

interface OutlineOptions {
  /** They may overlap, and reach past the outlines. */
  holes?: readonly Outline[];
  /** How far the mesh keeps from the outlines, the holes and any obstacle. Default: 0. */
  radius?: number;
}

/** Which random points are drawn. */
export interface SampleOptions {
  /** Default: 0. */
  seed?: number;
  /** Only ground on this point's island. */
  reachableFrom?: AnyPoint;
  /** Only ground in this sphere. */
  within?: { center: AnyPoint; radius: number };
}

/** The ground that an agent's centre may be on. A query that finds nothing gives `undefined`. */
export class NavMesh<D extends Dimensions = 3> extends Owned {
  /** How many numbers its points have, in and out. */
  readonly dimensions: D;

  /** @internal */
  constructor(raw: Raw.NavMesh) {
    if (!(raw instanceof wasm().NavMesh))
      throw new TypeError("get a NavMesh from level.bake, or from a function such as NavMesh.fromBytes");
    super(raw);
    this.dimensions = raw.space as D;
  }

  /** @internal */
  get raw(): Raw.NavMesh {
    return this.held("NavMesh") as Raw.NavMesh;
  }

  /** Reads a .wm file's content. A mesh that was made in 2D can be opened in 2D again. */
  static fromBytes<D extends Dimensions = 3>(bytes: Bytes, options?: { dimensions?: D }): NavMesh<NoInfer<D>> {
    return new NavMesh(wasm().NavMesh.from_bytes(toBytes(bytes), options));
  }

  /** Makes a mesh of floors that are drawn by hand. They join where their edges meet. It is not in "waymesh/runtime". */
  static draw(floors: readonly Floor[], settings?: ImportSettings): NavMesh {
    return new NavMesh(wasm("waymesh").NavMesh.draw(floors, settings));
  }

  /** Makes a 2D mesh of the ground within some outlines, which may overlap. It is not in "waymesh/runtime". */
  static fromOutlines(outlines: readonly Outline[], options?: OutlineOptions): NavMesh<2> {
    return new NavMesh(wasm("waymesh").NavMesh.from_outlines(outlines, options));
  }

  /** A .wm file's content, with the edits. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.raw.to_bytes() as Uint8Array<ArrayBuffer>;
  }

  /** A snapshot that no later edit affects. It is cheap. */
  copy(): NavMesh<D> {
    return new NavMesh(this.raw.copy());
  }

  /** A copy with the path index, which speeds up long paths, and those with this filter. Edits keep it up to date. */
  withIndex(filter?: Filter): NavMesh<D> {
    return new NavMesh(this.raw.with_index(filter));
  }

  /** A copy with no path index, so that edits have none to repair. */
  withoutIndex(): NavMesh<D> {
    return new NavMesh(this.raw.without_index());
  }

  /** How many steps each edit may spend on repairing the index. Until that is done, paths are slower. Default: any. */
  setIndexBudget(steps: number): void {
    this.raw.set_index_budget(steps);
  }

  /** Spends about so many steps on the repairs that are left, and tells whether they are done. */
  repairIndex(steps: number): boolean {
    return this.raw.repair_index(steps);
  }

  /** The mesh for a wider agent. */
  forRadius(radius: number): NavMesh<D> {
    return new NavMesh(this.raw.for_radius(radius));
  }

  /** Brings a mesh from `forRadius` up to date with the one that it is from. */
  follow(parent: NavMesh<D>): void {
    if (parent === this) throw new TypeError("parent must be another mesh");
    this.raw.follow(rawMesh(parent));
  }

  /** Makes some edits in order: all of them, or none. */
  edit(...edits: Edit[]): void {
    this.raw.edit(edits);
  }

  /** Whether an obstacle, an area or a link has this name. */
  has(name: Name): boolean {
    return this.raw.has(name);
  }

  /** Its obstacles and areas in the order of their adding, and then its links. */
  edits(): { name: Name; kind: "obstacle" | "area" | "link" }[] {
    return this.raw.edits() as ReturnType<NavMesh<D>["edits"]>;
  }

  /** This visits the whole mesh. */
  summary(): Summary<D> {
    return this.raw.summary() as Summary<D>;
  }

  /** Its surface, counter-clockwise from above. */
  triangles(): { positions: Float64Array; indices: Uint32Array } {
    return this.raw.triangles() as ReturnType<NavMesh<D>["triangles"]>;
  }

  /** Lines to draw, with two points for each. */
  wireframe(): Record<"walls" | "portals" | "links", Float64Array> {
    return this.raw.wireframe() as ReturnType<NavMesh<D>["wireframe"]>;
  }

  /** All its polygons, or those that meet a box. */
  polygons(within?: Box): Polygon<D>[] {
    return this.raw.polygons(within) as Polygon<D>[];
  }

  /** The polygon that holds the nearest point of the mesh. */
  polygonAt(point: Point<D>, maxDistance = Infinity, filter?: Filter): Polygon<D> | undefined {
    return this.raw.polygon_at(point, maxDistance, filter) as Polygon<D> | undefined;
  }

  /** The shortest path to a goal. Points snap to the nearest ground. A `Search` makes no garbage. */
  path(from: Point<D>, to: Goal, options?: PathOptions): Path<D> {
    return this.raw.path(from, to, options) as Path<D>;
  }

  /** The path to whichever goal has the cheapest, by one search, and that goal's place in the list. */
  pathToNearest(from: Point<D>, goals: readonly Goal[], options?: PathOptions): Path<D> & { goal: number | undefined } {
    return this.raw.path_to_nearest(from, goals, options) as ReturnType<NavMesh<D>["pathToNearest"]>;
  }

  /** A path for each start and goal. */
  paths(pairs: readonly (readonly [from: Point<D>, to: Point<D>])[], options?: PathOptions): Path<D>[] {
    return this.raw.paths(pairs, options) as Path<D>[];
  }

  /** The polygons that A* finds between two points. It heeds the filter, and takes no link. */
  corridor(from: Point<D>, to: Point<D>, options?: PathOptions): Corridor<D> {
    return this.raw.corridor(from, to, options) as Corridor<D>;
  }

  /** Whether a walk joins two points. That takes no search, and heeds no link or filter. */
  sameIsland(from: Point<D>, to: Point<D>): boolean {
    return this.raw.same_island(from, to);
  }

  /** Whether the mesh is within a distance of a point. */
  contains(point: Point<D>, tolerance = 0): boolean {
    return this.raw.contains(point, tolerance);
  }

  /** The nearest point of the mesh. */
  nearest(point: Point<D>, maxDistance = Infinity, filter?: Filter): Vector<D> | undefined {
    return this.raw.nearest(point, maxDistance, filter) as Vector<D> | undefined;
  }

  /** The first ground at or straight under a point. */
  floorUnder(point: Point<D>, maxDrop = Infinity): Vector<D> | undefined {
    return this.raw.floor_under(point, maxDrop) as Vector<D> | undefined;
  }

  /** The first point of the mesh on a ray through space, as for a click. */
  pick(origin: Point<D>, direction: Point<D>, maxDistance = Infinity): Vector<D> | undefined {
    return this.raw.pick(origin, direction, maxDistance) as Vector<D> | undefined;
  }

  /** The nearest wall on a point's storey. */
  nearestWall(point: Point<D>, maxDistance = Infinity, filter?: Filter): Wall<D> | undefined {
    return this.raw.nearest_wall(point, maxDistance, filter) as Wall<D> | undefined;
  }

  /** Goes straight along the ground toward a target, as far as the first wall. */
  ray(from: Point<D>, to: Point<D>, filter?: Filter): RayEnd<D> | undefined {
    return this.raw.ray(from, to, filter) as RayEnd<D> | undefined;
  }

  /** Moves along the ground toward a target, sliding along walls, and gives where the move ends. */
  slide(from: Point<D>, to: Point<D>, filter?: Filter): Vector<D> | undefined {
    return this.raw.slide(from, to, filter) as Vector<D> | undefined;
  }

  /** Random points, uniform by area. With no ground there are none. */
  sample(count: number, options?: SampleOptions): Float64Array {
    return this.raw.sample(count, options) as Float64Array;
  }

  /** The key of the tile over or under a point, whether or not there is such a tile. */
  tileAt(point: Point<D>): TileKey {
    return this.raw.tile_at(point) as TileKey;
  }

  loadedTiles(): TileKey[] {
    return this.raw.loaded_tiles() as TileKey[];
  }

  /** The tiles that exist, and that it does not hold. */
  unloadedTiles(): TileKey[] {
    return this.raw.unloaded_tiles() as TileKey[];
  }

  /** A loaded tile, as `loadTiles` takes it. The bytes hold no edits. */
  tileBytes(key: TileKey): Uint8Array<ArrayBuffer> | undefined {
    return this.raw.tile_bytes(key) as Uint8Array<ArrayBuffer> | undefined;
  }

  /** Adds all of some tiles or none, each in place of any that has its key. */
  loadTiles(tiles: Iterable<Bytes>): void {
    this.raw.load_tiles([...tiles].map(toBytes));
  }

  /** Drops some tiles, and keeps a sketch of each that leads paths toward far goals. */
  unloadTiles(keys: readonly TileKey[]): void {
    this.raw.unload_tiles(keys);
  }
}

/** @internal */
export function rawMesh(mesh: NavMesh<Dimensions>): Raw.NavMesh {
  if (!(mesh instanceof NavMesh)) throw new TypeError("mesh must be a NavMesh");
  return mesh.raw;
}
