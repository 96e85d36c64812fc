// The row of tools. Each has a digit, and the arrows move along the row.

import { element, find } from "../dom.js";
import type { Tool } from "./tool.js";

/** Gives a function that tells which tool is chosen. */
export function addTabs(tools: readonly [Tool, ...Tool[]]): () => Tool {
  const [row, panel] = [find("#tabs", HTMLElement), find("#panel", HTMLElement)];
  let chosen = tools[0];
  const tabs = tools.map((tool, number) => {
    const digit = String(number + 1);
    const properties = { type: "button" as const, role: "tab", ariaKeyShortcuts: digit, onclick: () => choose(number) };
    return element("button", properties, tool.name, element("kbd", { ariaHidden: "true" }, digit));
  });

  function choose(number: number): void {
    const tool = tools[number];
    if (!tool) return;
    chosen.setChosen?.(false);
    chosen = tool;
    tabs.forEach((tab, each) =>
      Object.assign(tab, { ariaSelected: String(each === number), tabIndex: each === number ? 0 : -1 }),
    );
    panel.ariaLabel = tool.name;
    panel.replaceChildren(...tool.panel);
    tool.setChosen?.(true);
  }

  row.append(...tabs);
  row.onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const next = (tools.indexOf(chosen) + (key === "ArrowLeft" ? tools.length - 1 : 1)) % tools.length;
    choose(next);
    tabs[next]?.focus();
  };
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isTyping = target instanceof HTMLInputElement && target.type === "number";
    if (!isTyping && !ctrlKey && !metaKey && !altKey) choose(Number(key) - 1);
  });
  choose(0);
  return () => chosen;
}
