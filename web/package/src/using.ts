// What every entry point gives: all that uses a mesh.

export { Agent, Group } from "./agent.js";
export { Crowd, type CrowdEvent, type Density } from "./crowd.js";
export { Edit, type Name } from "./edit.js";
export { Field, type FieldGrid, type Flow } from "./field.js";
export { Formation } from "./formation.js";
export { type Floor, NavMesh, type SampleOptions } from "./mesh.js";
export { FlowMeter } from "./meter.js";
export { Reach } from "./reach.js";
export type * from "./results.js";
export { Search } from "./search.js";
export type * from "./settings.js";
export { Goal, Volume } from "./shape.js";
export type { Source } from "./source.js";
export { type Streamed, Streamer } from "./streamer.js";
export type { OrderOptions, State, Traveller } from "./traveller.js";
export type { AnyPoint, Bytes, Dimensions, Pair, Point, TileKey, Triple, Vector } from "./values.js";
