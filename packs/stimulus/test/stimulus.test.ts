import fetchPack from "@suss/pack-fetch";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const CONTROLLER = `import { Controller } from "@hotwired/stimulus";
  export default class extends Controller {
    static values = { saveUrl: String };
    save() { return fetch(this.saveUrlValue, { method: "POST" }); }
  }`;

async function targets(view, controller = "rich_note") {
  const files = {
    [`app/javascript/controllers/${controller}_controller.js`]: CONTROLLER,
    "app/views/notes/show.html.erb": view,
  };
  const summaries = await readFixture({ packs: [pack, fetchPack], files });
  return summaries.map((each) => each.metadata.http.urlHelper ?? each.identity.boundaryBinding.semantics.path).sort();
}

test.each([
  ['<div data-rich-note-save-url-value="<%= note_path(@note, at: now()) %>" id="a">', ["note_path"]],
  ['<div data-rich-note-save-url-value="<%= note_path @note %>">', ["note_path"]],
  ["<%= tag.div data: { rich_note_save_url_value: notes_url, other: 1 } %>", ["notes_url"]],
  ['<%= tag.div data: { "rich-note-save-url-value" => notes_path } %>', ["notes_path"]],
  ['<div data-rich-note-save-url-value="/notes.json">', ["/notes.json"]],
  [
    '<a data-rich-note-save-url-value="<%= a_path %>">\n<b data-rich-note-save-url-value="<%= b_path %>">',
    ["a_path", "b_path"],
  ],
  ['<div data-rich-note-save-url-value="<%= notes_path %>/more">', [null]],
  ['<div data-rich-note-save-url-value="<%= notes_path + more %>">', [null]],
  ['<div data-rich-note-save-url-value="<%= user.home_url %>">', [null]],
  ['<div data-very-rich-note-save-url-value="<%= notes_path %>">', [null]],
])("%s", async (view, expected) => {
  expect(await targets(view)).toEqual(expected);
});

test("a controller in a folder has the folder in its name", async () => {
  expect(await targets('<div data-maps--pin-save-url-value="<%= pins_path %>">', "maps/pin")).toEqual(["pins_path"]);
});

test("a URL that is made of a value has its path", async () => {
  const files = {
    "app/javascript/controllers/note_controller.js": `import { Controller } from "@hotwired/stimulus";
      export default class extends Controller {
        find(q) { const url = new URL(this.findUrlValue, location.origin); url.searchParams.set("q", q); return fetch(url.toString()); } }`,
    "app/views/notes/show.html.erb": '<div data-note-find-url-value="<%= notes_path %>">',
  };
  const [call] = await readFixture({ packs: [pack, fetchPack], files });
  expect(call.metadata.http.urlHelper).toBe("notes_path");
  expect(call.metadata.http.sends.query).toBeUndefined();
});
