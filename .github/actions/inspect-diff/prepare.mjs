// Installs suss, finds the commit to compare with, and names the cache.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { run, setOutputs, step } from "./runner.mjs";

const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));

await step(({ SUSS_VERSION, SUSS_EXTRACT, SUSS_REPOSITORY, SUSS_BASE, RUNNER_TEMP }) => {
  const home = SUSS_VERSION === "latest" ? build() : install(SUSS_VERSION, SUSS_REPOSITORY, RUNNER_TEMP);
  const project = run("git", ["rev-parse", "--show-prefix"]);
  const hash = createHash("sha256").update(JSON.stringify([project, SUSS_EXTRACT]));
  // The code itself stands for the version: a branch or `latest` names another build tomorrow.
  for (const file of builtFiles(home)) hash.update(readFileSync(file));
  const key = `suss-${hash.digest("hex").slice(0, 16)}`;
  const bin = path.join(home, "bin", "suss.js");
  setOutputs({ bin, key, stored: path.join(RUNNER_TEMP, key), base: SUSS_BASE ? branchPoint(SUSS_BASE) : "" });
});

function build() {
  if (!existsSync(path.join(CHECKOUT, "cli", "dist"))) npm(["ci"], CHECKOUT);
  return CHECKOUT;
}

function install(version, repository, temporary) {
  const prefix = path.join(temporary, "suss-install");
  const isPackage = version.includes(":") || version.endsWith(".tgz");
  npm(["install", "--prefix", prefix, "--", isPackage ? version : `github:${repository}#${version}`]);
  return path.join(prefix, "node_modules", "suss");
}

function npm([command, ...args], cwd) {
  run("npm", [command, "--no-audit", "--no-fund", ...args], { cwd, stdio: "inherit" });
}

function builtFiles(home) {
  const scope = path.join(home, "node_modules", "@suss");
  const folders = readdirSync(scope).map((name) => path.join(scope, name, "dist"));
  return folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)))
    .filter((file) => file.endsWith(".js"))
    .sort();
}

/** A shallow clone has no common history, and its head is the merge with the base itself. */
function branchPoint(base) {
  const attempt = (...args) => {
    try {
      return run("git", args, { stdio: "pipe" }).trim();
    } catch {
      return undefined;
    }
  };
  if (attempt("cat-file", "-e", `${base}^{commit}`) === undefined) run("git", ["fetch", "--depth=1", "origin", base]);
  return attempt("merge-base", base, "HEAD") ?? base;
}
