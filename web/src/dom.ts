// Makes and finds elements. Strings always become text, never markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function find<T extends Element>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function hint(text: string): HTMLElement {
  return element("p", { className: "quiet" }, text);
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, label);
}

export function removeButton(what: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className: "remove", ariaLabel: `Remove ${what}`, onclick }, "×");
}

/** `onChange` hears only values that the input's own limits allow. */
export function numberField(
  label: string,
  properties: Partial<HTMLInputElement>,
  onChange: (value: number) => void,
): HTMLLabelElement {
  const input = element("input", { type: "number", step: "any", required: true, ...properties });
  input.onchange = () => {
    if (input.reportValidity()) onChange(input.valueAsNumber);
  };
  return element("label", { className: "field" }, label, input);
}

export function swatch(color: string): HTMLElement {
  const made = element("span", { className: "swatch" });
  made.style.background = color;
  return made;
}

export function tableRow(head: (Node | string)[], ...cells: string[]): HTMLTableRowElement {
  return element("tr", {}, element("th", { scope: "row" }, ...head), ...cells.map((cell) => element("td", {}, cell)));
}
