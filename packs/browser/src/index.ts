import { definePack, type PatternPack, type Row, scheduleRow } from "@suss/extractor";

const pack: PatternPack = definePack({
  name: "browser",
  language: "typescript",
  rows: [
    scheduleRow("global.{requestAnimationFrame,requestIdleCallback}"),
    webStorage("getItem", "read"),
    webStorage("{setItem,removeItem}", "write"),
  ],
});

export default pack;

function webStorage(methods: string, kind: "read" | "write"): Row {
  return {
    type: "call",
    on: `global.{localStorage,sessionStorage}.${methods}`,
    run({ name: operation, args: [key] }, context, path) {
      const container = path.split(".")[1] ?? null;
      context.effect(
        {
          transport: "in-process",
          semantics: { name: "storage", storageSystem: "web-storage", scope: "default", container, accessPath: null },
        },
        { class: "storage-access", kind, fields: [context.string(key) ?? "*"], operation },
      );
      return undefined;
    },
  };
}
