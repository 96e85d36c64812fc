// Errors and warnings, over the view.

import { element, find, removeButton } from "./dom.js";
import { sentence } from "./wording.js";

const list = find("#messages", HTMLElement);

function show(text: string, className: string): void {
  if ([...list.children].some((message) => message.firstChild?.textContent === text)) return;
  const message = element("div", { className }, element("span", {}, text));
  message.append(removeButton("this message", () => message.remove()));
  list.append(message);
}

export function warn(text: string): void {
  show(sentence(text), "warning");
}

/** Work that newer work has replaced is no failure. */
export function fail(error: unknown, subject?: string): void {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const cause = error instanceof Error ? error.message : String(error);
  show(subject ? `${subject}: ${cause}` : sentence(cause), "error");
}

export function clearMessages(): void {
  list.replaceChildren();
}
