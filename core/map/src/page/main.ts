import { entryView, findingView, partView } from "./detail.js";
import { type Child, element, fill, h } from "./dom.js";
import { List } from "./list.js";
import { currentId, data, entries, findings } from "./model.js";
import { coverage, overview } from "./overview.js";

const list = new List();
const main = element("main", { tabindex: 0 });
const theme = element("button", { title: "Switch between light and dark" }, "Theme");
const home = element("a.home", { href: "#" }, h("strong", data.project), h("span.muted", "suss map"));

document.body.append(
  h("header", home, element("a", { href: "#" }, "Overview"), element("a", { href: "#coverage" }, "Coverage"), theme),
  list.element,
  main,
);
addEventListener("hashchange", show);
addEventListener("keydown", onKey);
theme.addEventListener("click", switchTheme);
show();

function show(): void {
  const id = currentId();
  if (id.startsWith("list/")) list.filter(id.slice("list/".length));
  fill(main, h("div.page", viewOf(id)));
  main.scrollTop = 0;
  document.title = `${entries.get(id)?.label ?? data.project} · suss map`;
  list.markCurrent();
}

function viewOf(id: string): Child {
  const [entry, finding, part] = [entries.get(id), findings.get(id), data.graph.nodes.find((node) => node.id === id)];
  if (entry) return entryView(entry);
  if (finding) return findingView(finding);
  if (part) return partView(part);
  if (id === "coverage") return coverage();
  return [id !== "" && !id.startsWith("list/") && h("p.notice", `This map has no ${id}.`), overview()];
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "/" && event.target !== list.search) {
    event.preventDefault();
    list.search.focus();
    list.search.select();
  }
  if (event.key === "Escape" && (event.target !== list.search || list.search.value === "")) location.hash = "";
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}
