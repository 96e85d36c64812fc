// What both entry points give.

export { Agent, type State } from "./agent.js";
export { Crowd, type CrowdEvent } from "./crowd.js";
export { type AreaSettings, Edit, type LinkSettings, type Name, Volume } from "./edit.js";
export { type Cell, Grid, type GridPath } from "./grid.js";
export { type BakeObserver, Level, type PartSettings } from "./level.js";
export {
  type Floor,
  NavMesh,
  type Path,
  type PathStatus,
  type RayEnd,
  type SampleOptions,
  type Summary,
  type Wall,
} from "./mesh.js";
export type { Source } from "./runtime.js";
export { Search } from "./search.js";
export type * from "./settings.js";
export type { Bytes, Point, Triple } from "./values.js";
