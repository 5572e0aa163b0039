import fs from "node:fs";
import path from "node:path";
import { root } from "./workspaces.mjs";

/** Writes a derived file. With --check it writes nothing, and fails when the file is out of date. */
export function generate(file, text, command) {
  const target = path.join(root, file);
  if (fs.existsSync(target) && fs.readFileSync(target, "utf8") === text) return;
  if (!process.argv.includes("--check")) return fs.writeFileSync(target, text);
  console.error(`${file} is out of date. Run \`${command}\`.`);
  process.exitCode = 1;
}
