// The command line that makes the mesh on the screen, for a POSIX shell.

import type { World } from "./world.js";

export function meshName(fileName: string): string {
  return `${fileName.replace(/(?<=.)\.[^.]*$/, "")}.wm`;
}

export function commandLine(fileName: string, { settings, links, obstacles }: World): string {
  const [source, output] = [fileName, meshName(fileName)].map((name) => quoted(name.replace(/^-/, "./-"))) as [
    string,
    string,
  ];
  const commands = [];
  if (settings) {
    const flags = Object.entries(settings).map(
      ([name, value]) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()} ${String(value)}`,
    );
    commands.push(`waymesh bake ${source} ${flags.join(" ")} -o ${output}`);
  }
  const steps = [
    ...links.map(({ oneWay, ...link }) => ({ link: { ...link, one_way: oneWay } })),
    ...obstacles.map(({ name, ...cylinder }) => ({ obstacle: { name, cylinder } })),
  ];
  if (steps.length > 0) {
    const edits = `${output}.edits.json`;
    commands.push(`echo ${quoted(JSON.stringify(steps))} > ${edits}`, `waymesh edit ${output} ${edits} -o ${output}`);
  }
  return commands.join(" && ");
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
