export { buildMap } from "./build.js";
export { editorLinks, githubLinks, type SourceLinks } from "./links.js";
export type { MapData, MapEntry, MapFinding, MapGraph } from "./types.js";
