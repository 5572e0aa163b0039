import { type Child, element, h } from "./dom.js";
import { data, hrefOf } from "./model.js";
import { linkTo, placeLink, section } from "./parts.js";
import { picture } from "./picture.js";

export function overview(): Child {
  const { counts, cards, graph, findings } = data;
  const serious = findings.filter(({ severity }) => severity !== "info");
  return [
    h("p.eyebrow", "Overview"),
    h("h1", data.project),
    h(
      "div.tiles",
      tile("Routes", counts.routes, "list/route"),
      tile("Tables", counts.tables, "list/table"),
      tile("Env vars", counts.envVars, "list/variable"),
      tile("Checked", counts.checked, "coverage", ` of ${counts.boundaries.toLocaleString("en")}`),
      tile("Findings", findings.length, "list/finding"),
      tile("Not followed", counts.notFollowed, "coverage"),
    ),
    data.problems.map((problem) => h("p.notice", problem)),
    graph.edges.length > 0 && h("section", h("h2", "What talks to what"), h("div.panel.picture", picture(graph))),
    cards.length > 0 &&
      h(
        "section",
        h("h2", "Worth a look"),
        h(
          "div.cards",
          cards.map(({ title, text, links }) =>
            h("article.panel", h("h3", title), h("p.muted", text), links.map(linkTo)),
          ),
        ),
      ),
    section("Errors and warnings", serious, ({ id, boundary, description }) => [
      linkTo(id),
      h("code", boundary),
      description,
    ]),
  ];
}

export function coverage(): Child {
  const { counts, reads, notFollowed, entries } = data;
  return [
    h("p.eyebrow", "Coverage"),
    h("h1", "What suss read"),
    h(
      "p.lede",
      `Both sides of ${counts.checked} of ${counts.boundaries} boundaries were read and compared. The others have one side only.`,
    ),
    data.problems.map((problem) => h("p.notice", problem)),
    section("Reads", reads, ({ command, files, summaries, failure }) => [
      h(failure ? "span.badge.error" : "span.badge.status-2", failure ? "failed" : "read"),
      [h("code", command), failure && h("p", failure)],
      h(
        "span.place",
        `${files} ${files === 1 ? "file" : "files"}, ${summaries} ${summaries === 1 ? "summary" : "summaries"}`,
      ),
    ]),
    section(
      "Files read in part",
      reads.flatMap(({ problems }) => problems),
      (problem) => [problem.message, placeLink(problem)],
    ),
    section("Calls not followed", notFollowed, ({ callee, units, place }) => [
      h("code", callee),
      h("span.muted", `in ${units} ${units === 1 ? "function" : "functions"}`),
      placeLink(place),
    ]),
    section(
      "Entries read in part",
      entries.filter(({ gaps }) => gaps.length > 0),
      ({ id, gaps }) => [linkTo(id), h("span.muted", gaps[0])],
    ),
  ];
}

function tile(title: string, count: number, id: string, suffix?: string): HTMLElement {
  return element(
    "a.tile.panel",
    { href: hrefOf(id) },
    h("strong", count.toLocaleString("en"), h("small", suffix)),
    h("span", title),
  );
}
