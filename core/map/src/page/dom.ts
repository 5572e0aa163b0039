/// <reference lib="dom" />

export type Child = Node | string | false | undefined | readonly Child[];
type Attributes = Record<string, string | number | undefined>;

/** Makes an element from `tag.class.class`. A string becomes text, never markup. */
export function h(selector: string, ...children: Child[]): HTMLElement {
  return element(selector, {}, ...children);
}

export function element(selector: string, attributes: Attributes, ...children: Child[]): HTMLElement {
  return make("http://www.w3.org/1999/xhtml", selector, attributes, children) as HTMLElement;
}

export function svg(selector: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return make("http://www.w3.org/2000/svg", selector, attributes, children) as SVGElement;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

function make(namespace: string, selector: string, attributes: Attributes, children: Child[]): Element {
  const [tag = "div", ...classes] = selector.split(".");
  const made = document.createElementNS(namespace, tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(name, String(value));
  append(made, children);
  return made;
}

function append(parent: Element, child: Child): void {
  if (typeof child === "string" || child instanceof Node) parent.append(child);
  else if (child) for (const each of child) append(parent, each);
}
