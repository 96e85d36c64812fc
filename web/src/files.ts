// Files that are dropped or chosen, and the mesh and the command that go out.

import { commandLine, meshName } from "./command.js";
import { element, find } from "./dom.js";
import { fail } from "./messages.js";
import type { World } from "./world.js";

export function onFile(open: (file: File) => void): void {
  const chooser = find("#file", HTMLInputElement);
  const take = (files: FileList | null | undefined): void => {
    const [file, other] = files ?? [];
    if (other) fail("drop one file at a time; a glTF file must hold its own buffers, as a .glb does");
    else if (file) open(file);
  };
  find("#open", HTMLButtonElement).onclick = () => chooser.click();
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

export function offerResults(world: World, fileName: () => string): void {
  const [download, copy] = [find("#download", HTMLButtonElement), find("#copy", HTMLButtonElement)];
  const command = find("#command", HTMLElement);
  world.onChange(() => {
    command.textContent = world.mesh ? commandLine(fileName(), world) : "";
    [download.disabled, copy.disabled, copy.textContent] = [!world.mesh, !command.textContent, "Copy command"];
  });
  download.onclick = () => {
    if (!world.mesh) return;
    const href = URL.createObjectURL(new Blob([world.mesh.toBytes()]));
    element("a", { href, download: meshName(fileName()) }).click();
    URL.revokeObjectURL(href);
  };
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      copy.textContent = "Copied";
    } catch {
      fail("the browser keeps this page from the clipboard; select the command and copy it");
    }
  };
}
