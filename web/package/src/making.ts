// What "waymesh" and "waymesh/tools" give besides: all that makes a mesh.

export { type Cell, Grid, type GridPath, type Tilemap } from "./grid.js";
export { type BakeObserver, type BakeReport, Level, type WarningKind } from "./level.js";
export { TiledLevel } from "./rebake.js";
