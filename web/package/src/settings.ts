// The objects of settings. A key that is left out has its default, and an unknown one throws. Lengths are in the level's unit.

import type { Point } from "./values.js";

/** Who walks on a mesh. For a Quake map, the defaults are those of its game's player. */
export interface AgentSize {
  /** How far it keeps from walls and drops. Default: 0.4. */
  radius: number;
  /** The headroom that it needs. Default: 1.8. */
  height: number;
  /** The highest step that it takes. Default: 0.4. */
  climb: number;
  /** The steepest ground that it walks on, in degrees. Default: 45. */
  slope: number;
}

/** How a level is baked. Only voxels use those from `cell` on. */
export interface BakeSettings extends Partial<AgentSize> {
  /** Default: "hybrid", or "voxel" if a setting is given that only voxels use. */
  method?: "hybrid" | "voxel" | "exact";
  /** Default: +y, or +z for a Quake map. */
  up?: Point;
  /** The side of a tile. 0 makes one tile of the whole level. Default: about 77 radii, 32 for voxels and 64 for the exact method. */
  tileSize?: number;
  /** Whether ground inside closed solids stays walkable. Default: no. */
  hollow?: boolean;
  /** Keeps only the islands that are nearest to these points, and those that links lead to. Default: all. */
  keepNear?: readonly Point[];
  /** Smaller islands are dropped. Default: about the square of the radius, or 0 for the exact method. */
  minIslandArea?: number;
  /** The most vertices of a polygon. Default: any number. */
  maxVertices?: number;
  /** A level with more cells is refused at once. Default: 2³⁴. */
  maxCells?: number;
  /** Gaps in the ground up to this wide are bridged. Default: 0.44 radii, or 0 for voxels. */
  gap?: number;
  /** The side of a cell. Default: about a quarter of the radius. */
  cell?: number;
  /** The thinnest gap between two solids that a column tells apart. Default: half a cell. */
  cellHeight?: number;
  /** How the ground is divided into regions. Default: "layers". */
  partition?: "layers" | "watershed" | "monotone";
  /** A smaller region joins a neighbour if it can. Default: 400 cells. */
  mergeRegionArea?: number;
  /** How far a simplified outline may stray from the cells. Default: about half a cell. */
  maxError?: number;
  /** The longest edge along a wall. Default: any length. */
  maxEdgeLength?: number;
  /** The distance between samples of the ground's height. With 0, there are none. */
  detailSpacing?: number;
  /** How far the surface may be from a sample. Default: the cell height. */
  detailError?: number;
  /** Whether the agent steps onto steep things within its climb of the ground. Default: it does. */
  lowObstacleFilter?: boolean;
  /** Whether the cells at the edge of a drop are taken away. Default: they are. */
  ledgeFilter?: boolean;
  /** Whether ground without headroom is taken away at once. Default: it is. */
  lowCeilingFilter?: boolean;
}

/** How finished polygons become a mesh. */
export interface ImportSettings {
  /** Default: +y. */
  up?: Point;
  /** How far apart vertices may be and still be joined. */
  weld?: number;
  /** Whether neighbours become one polygon wherever that is convex. */
  merging?: boolean;
  /** Cuts the polygons into tiles, which makes edits cheaper. Default: one tile. */
  tileSize?: number;
}

/** Where one may walk, and at what cost. */
export interface Filter {
  /** What a unit of length costs on each area id. `Infinity` avoids it. Default: 1. */
  costs?: Readonly<Record<number, number>>;
  /** What the cost of each kind of link is multiplied by. `Infinity` avoids it. Default: 1. */
  linkFactors?: Readonly<Record<number, number>>;
  /** Avoids the ground that has any of these bits. */
  avoidFlags?: number;
  /** Avoids the ground that lacks any of these bits. */
  requireFlags?: number;
}

/** How a path is found. */
export interface PathOptions {
  /** Only "exact", the default, finds the shortest. */
  algorithm?: "exact" | "astar" | "dijkstra" | "greedy";
  filter?: Filter;
  /** How far an end may be from the mesh. Default: any distance. */
  maxDistance?: number;
  /** Whether the points follow the surface between corners. Default: they do. */
  draping?: boolean;
  /** Whether a goal that cannot be reached gives a path to the nearest point that can. Default: no. */
  partial?: boolean;
  /** Ends the path where it first comes within this distance of the goal. */
  range?: number;
  /** Whether the ends keep the heights that they were given. Default: no. */
  ownHeights?: boolean;
}

/** What an agent of a crowd is like. */
export interface AgentSettings {
  /** What keeps it from others. Default: that of the mesh's agent, or 0.4. */
  radius?: number;
  /** Agents whose heights do not overlap ignore each other. Default: that of the mesh's agent, or 1.8. */
  height?: number;
  /** In units a second. Default: 2 for each 1.8 of the height of the mesh's agent. */
  speed?: number;
  /** In units a second, each second. Default: 8, scaled as the speed is. */
  acceleration?: number;
  /** In degrees a second. Default: 720. */
  turnRate?: number;
  /** It has arrived when this much of its path is left. Default: 0. */
  stoppingDistance?: number;
  /** From 0, the default, to 255. Others make way for a higher one. */
  priority?: number;
  /** Default: "orca". */
  avoidance?: "orca" | "repulsion" | "none";
  filter?: Filter;
  /** Whether it keeps its own radius from walls, where that is more than the mesh keeps. Default: on a baked mesh. */
  fit?: boolean;
  /** Whether it walks as near as it can to a goal that it cannot reach. Default: no. */
  partial?: boolean;
  /** Whether it waits at a link for `finishLink`. Default: no, it crosses by itself. */
  waitingAtLinks?: boolean;
  /** Whether the game moves it by its velocity, and calls `setPosition`. Default: no. */
  externalPosition?: boolean;
}
