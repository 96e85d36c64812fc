// Files that are dropped or chosen. They are read beside all else, and only one that can be read changes the project.

import { Assistant, isInterruption } from "../derived/assistant.js";
import { causeOf } from "../derived/errors.js";
import type { History } from "../document/history.js";
import { freshProject, reopened, type Source } from "../document/project.js";
import { newId } from "../document/storage.js";
import { find } from "./dom.js";
import { forget, tell } from "./messages.js";
import { reworded } from "./rewording.js";

const LEVEL_OR_MESH = /\.(obj|gltf|glb|stl|ply|map|wm)$/i;

/** The first file is the level or the mesh. Each is copied, for the one on the disk may be written over. */
export async function readSource(files: readonly File[], reader = new Assistant()): Promise<Source> {
  try {
    const contents = await reader.ask("contents", files);
    const copies = await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    return { ...contents, id: newId(), name: files[0]?.name ?? "", files: copies };
  } finally {
    reader.dismiss();
  }
}

export function offerOpening(history: History): void {
  const [chooser, reading] = [find("#file", HTMLInputElement), find("#reading", HTMLElement)];
  let latest: Assistant | undefined;

  async function open(given: readonly File[]): Promise<void> {
    const [files, reader] = [needed(given), new Assistant()];
    if (!files) {
      tell("file", "error", "Open one level at a time, with the .bin files that it needs.");
      return;
    }
    const name = files[0].name;
    latest?.dismiss();
    latest = reader;
    forget("file");
    reading.textContent = `Reading ${name}…`;
    try {
      const source = await readSource(files, reader);
      if (latest === reader) adopt(history, source);
    } catch (error) {
      if (!isInterruption(error)) tell("file", "error", `${name}: ${reworded(causeOf(error))}`);
    }
    if (latest === reader) reading.textContent = "";
  }

  const take = (files: FileList | null | undefined): unknown => files?.length && open([...files]);
  find("#open", HTMLElement).onclick = () => chooser.click();
  find("#afresh", HTMLElement).onclick = () => history.change("start afresh", ({ source }) => freshProject(source));
  chooser.onchange = () => {
    take(chooser.files);
    chooser.value = "";
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take(event.dataTransfer?.files);
    });
  }
}

/** The one level among some files, and then what it may need of the others. Only glTF needs any, and no picture. */
function needed(files: readonly File[]): [File, ...File[]] | undefined {
  const [level, second] = files.length === 1 ? files : files.filter(({ name }) => LEVEL_OR_MESH.test(name));
  if (!level || second) return undefined;
  const others = files.filter((file) => file !== level && !file.type.startsWith("image/"));
  return /\.gl(tf|b)$/i.test(level.name) ? [level, ...others] : [level];
}

function adopt(history: History, source: Source): void {
  const { past, present } = history.timeline;
  const earlier = [...past, present].findLast(({ project }) => project.source.name === source.name);
  const kept = earlier && reopened(earlier.project, source);
  history.change(`open ${source.name}`, () => kept ?? freshProject(source));
  if (kept) tell("file", "note", `${source.name} was read again, and keeps its settings and edits.`);
}
