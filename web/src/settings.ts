// The form of a bake's settings.

import type { AgentSize, BakeSettings, Triple } from "waymesh";

import { find } from "./dom.js";

const form = find("#settings", HTMLFormElement);
const fields = [...form.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input, select")];

const AXES: Record<string, Triple> = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] };
const ONLY_FOR_VOXELS = ["partition", "cell", "maxError", "maxEdgeLength"];

export type Settings = BakeSettings & AgentSize & { up: Triple };

function field(name: string): HTMLInputElement | HTMLSelectElement {
  const found = fields.find((field) => field.name === name);
  if (!found) throw new Error(`the form has no ${name}`);
  return found;
}

/** The settings that have a value and that the method heeds, or `undefined` if one is not valid. */
export function readSettings(): Settings | undefined {
  for (const each of fields) each.disabled = ONLY_FOR_VOXELS.includes(each.name) && field("method").value !== "voxel";
  if (!form.reportValidity()) return undefined;
  const given = fields.filter((each) => !each.disabled && each.value !== "");
  const entries = given.map((each) => [
    each.name,
    each instanceof HTMLInputElement ? each.valueAsNumber : (AXES[each.value] ?? each.value),
  ]);
  return Object.fromEntries(entries) as Settings;
}

function showUp(up: Triple): void {
  field("up").value = Object.keys(AXES).find((axis) => String(AXES[axis]) === String(up)) ?? "y";
}

function showAgent(agent: Partial<AgentSize>): void {
  for (const [name, value] of Object.entries(agent)) field(name).value = String(value);
}

let player: string | undefined;

/** Only a Quake map has z up by custom. The agent becomes its player, until a level of another game or kind is opened. */
export function suitLevel(up: Triple, agent: AgentSize): void {
  const next = up[2] === 1 ? JSON.stringify(agent) : undefined;
  if (next !== player) form.reset();
  if (next && next !== player) showAgent(agent);
  player = next;
  showUp(up);
}

/** For a mesh that is baked already. */
export function lockSettings(agent: AgentSize | undefined, up: Triple): void {
  for (const each of fields) each.disabled = true;
  showAgent(agent ?? {});
  showUp(up);
}

export function onSettingsChange(listener: () => void): void {
  form.onchange = listener;
  form.onsubmit = (event) => event.preventDefault();
}
