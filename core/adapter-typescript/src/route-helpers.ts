/** As in `{{ url_for("notes.show", id=1) }}`, `<%= note_path(@note) %>` or `#{notes_path}`. */
const ASKS_FOR_PATH =
  /^(?:\{\{-?\s*(?:request\.(?:app\.)?)?url_(?:path_)?for\(\s*["']([\w:-]+(?:\.[\w:-]+)*)["']|(?:<%=|#\{)\s*(\w+_(?:path|url))\b)/;

/** The helper by which a template's tag asks for a route's path: the route's name, then `_path` or `_url`. */
export function helperIn(tag: string): string | undefined {
  const [, name, helper] = ASKS_FOR_PATH.exec(tag) ?? [];
  return name ? `${name.replace(/[:-]/g, "_")}_url` : helper;
}
