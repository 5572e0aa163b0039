import { expect, it } from "vitest";
import { registrationTest } from "../src/project/registration-signs.js";

const calls = [
  "{web,web.web}",
  "<router>.{register,get}",
  "{<request>,<router>}.log.{warn,error}",
  "<router>.log.info",
  "{schemas,@org/schemas.Type}.Array",
  "web/combine.some",
  "uploads().{single,any}",
];
const pack = { modules: ["web"], provider: {}, rows: calls.map((on) => ({ type: "call", on })) };
const importers = { "@org/schemas": ["typed.ts"], "web/combine": ["combined.ts"], uploads: ["upload.ts"] };
const seemsToRegister = registrationTest([pack], ([library]) => importers[library] ?? []);

it.each(["const app = Web({})", "app.register(plugin)", 'app.get("/a", show)', 'require("./routes")(auth)'])(
  "takes %s for set-up code in any file",
  (source) => {
    expect(seemsToRegister(source, "other.ts")).toBe(true);
  },
);

it.each(["app.log.warn(problem)", "log.info(count)", "console.error(error)"])("does not take %s for it", (source) => {
  expect(seemsToRegister(source, "typed.ts")).toBe(false);
});

it.each([
  ["Type.Array(item)", "const all: Array<Item> = []", "typed.ts"],
  ["some(isAdmin, isOwner)", "items.some(isDone)", "combined.ts"],
  ["upload.any()", "Promise.any(tries)", "upload.ts"],
])("counts %s only where its library is imported", (own, alike, file) => {
  expect(seemsToRegister(own, file)).toBe(true);
  expect(seemsToRegister(alike, "other.ts")).toBe(false);
});
