// Reads a user's files.

import { type AgentSize, editsToJson, type Level, NavMesh, readLevel, type Triple } from "waymesh/tools";

import { editsFromJson } from "../document/edits.js";
import type { Contents } from "../document/project.js";
import { distance } from "./triples.js";

const MAGIC = "WAYMESH\0";

export async function levelIn([file, ...others]: readonly File[]): Promise<Level> {
  const named = await Promise.all(others.map(async (other) => [other.name, await other.arrayBuffer()] as const));
  return readLevel(await bytesOf(file), Object.fromEntries(named));
}

export async function bytesOf(file: File | undefined): Promise<ArrayBuffer> {
  if (!file) throw new Error("the browser had no room to keep this file; open it again");
  return await file.arrayBuffer();
}

export async function contentsOf(files: readonly File[]): Promise<Contents> {
  const [file] = files;
  if (file && (/\.wm$/i.test(file.name) || (await file.slice(0, MAGIC.length).text()) === MAGIC)) {
    return meshContents(NavMesh.fromBytes(await file.arrayBuffer()));
  }
  const level = await levelIn(files);
  const { triangleCount, names, up, agent } = level;
  return { isMesh: false, triangleCount, bounds: boundsOf(level.triangles()), names, up, agent, held: [] };
}

function meshContents(mesh: NavMesh): Contents {
  const { up, agent, radius, bounds: box } = mesh.summary();
  const bounds: Contents["bounds"] = [box?.low ?? [0, 0, 0], box?.high ?? [1, 1, 1]];
  const held = editsFromJson(editsToJson(mesh));
  return {
    isMesh: true,
    triangleCount: 0,
    bounds,
    names: [],
    up,
    agent: { ...(agent ?? agentFor(bounds)), radius },
    held,
  };
}

/** A mesh that was not baked has no agent, but markers and new things need a size. */
function agentFor([low, high]: Contents["bounds"]): AgentSize {
  const height = Number((distance(low, high) / 30).toPrecision(2));
  return { radius: 0, height, climb: height / 4, slope: 45 };
}

function boundsOf(coordinates: Float64Array): Contents["bounds"] {
  const axes = [0, 1, 2].map((axis) => coordinates.filter((_, at) => at % 3 === axis));
  const corner = (pick: (one: number, other: number) => number): Triple =>
    axes.map((values) => values.reduce((one, other) => pick(one, other))) as Triple;
  return [corner(Math.min), corner(Math.max)];
}
