// The triangles that a mesh is baked from.

import type * as Raw from "../wasm/core.js";
import { NavMesh } from "./mesh.js";
import { Owned } from "./owned.js";
import { wasm } from "./runtime.js";
import type { AgentSize, BakeSettings } from "./settings.js";
import { checkNumbers, type Point, type Triple } from "./values.js";

/** What some triangles are to a level. */
export interface PartSettings {
  /** For `skip`, `block` and `setArea`, and in errors. Parts may share a name. */
  name?: string;
  /** The area id of the ground, up to 255. Default: 0. */
  area?: number;
  /** Whether it stands in the way without being walkable. Default: no. */
  blocks?: boolean;
  /** Whether its faces are ground from either side. A closed solid stays solid. Default: no. */
  doubleSided?: boolean;
  /** A matrix of 16 numbers with the translation at 12 to 14, as three.js and Babylon.js keep it. */
  transform?: ArrayLike<number>;
}

/** Who hears how a bake goes. */
export interface BakeObserver {
  /** Called a few times for each tile. If it throws, the bake stops and throws the same. */
  onProgress?: (done: number, total: number) => void;
  /** Called for each likely mistake, such as the wrong unit, which comes before the work. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

/** The triangles that a mesh is baked from. They may overlap and need not join. */
export class Level extends Owned {
  /** A level with nothing in it. */
  constructor(/** @internal */ raw: Raw.Level = new (wasm().Level)()) {
    super(raw);
  }

  /** @internal */
  get raw(): Raw.Level {
    return this.held("Level") as Raw.Level;
  }

  /**
   * Adds one object: three coordinates for each vertex, and three indices for each triangle, counter-clockwise from
   * outside. With no indices, each three vertices are a triangle.
   */
  add(positions: ArrayLike<number>, indices?: ArrayLike<number>, settings?: PartSettings): void {
    if (!(positions instanceof Float32Array || positions instanceof Float64Array)) {
      checkNumbers("positions", positions, "a finite number", Number.isFinite);
    }
    indices ??= Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
    if (!(indices instanceof Uint32Array || indices instanceof Uint16Array)) {
      checkNumbers("indices", indices, "the number of a vertex", (index) => index >>> 0 === index);
    }
    this.raw.add(new Float64Array(positions), new Uint32Array(indices), settings);
  }

  /** Adds a solid box along the axes, from its least corner to its greatest. */
  addBox(low: Point, high: Point, settings?: PartSettings): void {
    this.raw.add_box(low, high, settings);
  }

  /** Removes everything of a name. */
  skip(name: string): void {
    this.raw.skip(name);
  }

  /** Makes everything of a name stand in the way without being walkable. */
  block(name: string): void {
    this.raw.block(name);
  }

  /** Gives everything of a name an area id. */
  setArea(name: string, area: number): void {
    this.raw.set_area(name, area);
  }

  /** The names of its parts, objects, nodes and materials, sorted. */
  get names(): string[] {
    return this.raw.names() as string[];
  }

  /** The direction that is up by the custom of its file. */
  get up(): Triple {
    return this.raw.up() as Triple;
  }

  /** Who a bake is for unless its settings say otherwise: a Quake map's player, or else a person in metres. */
  get agent(): AgentSize {
    return this.raw.agent() as AgentSize;
  }

  get triangleCount(): number {
    return this.raw.triangle_count();
  }

  /** Nine coordinates for each triangle. */
  triangles(): Float64Array {
    return this.raw.triangles() as Float64Array;
  }

  /** Bakes a mesh, with the same bytes as on any other platform. It blocks its thread, so a large level belongs in a worker. */
  bake(settings?: BakeSettings, observer: BakeObserver = {}): NavMesh {
    const { onProgress = () => undefined, onWarning = console.warn } = observer;
    return new NavMesh(this.raw.bake(settings, onProgress, onWarning));
  }
}
