import { definePack, type PatternPack } from "@suss/extractor";
import { BINDING_ROWS } from "./bindings.js";
import { registerWorkers } from "./workers.js";

const pack: PatternPack = definePack({
  name: "cloudflare-workers",
  language: "typescript",
  start: registerWorkers,
  rows: BINDING_ROWS,
});

export default pack;
