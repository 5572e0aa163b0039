// npm run fuzz -- [--programs N] [--seed N] [TARGET...]
import { parseArgs } from "node:util";
import { tryClients } from "./clients.js";
import { tryComponents } from "./components/round.js";
import { generate, shrink, TARGETS, tryPrograms } from "./round.js";
import { RunnerError } from "./targets/interpreter.js";

const COUNTS: Readonly<Record<string, number>> = {
  express4: 3000,
  express5: 3500,
  hono: 3500,
  fastapi: 2000,
  rails: 2000,
  clients: 1000,
  react: 1000,
};
const LEAST_WITHOUT_GAPS = 0.95;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { programs: { type: "string" }, seed: { type: "string", default: "1" } },
});

for (const [position, name] of (positionals.length > 0 ? positionals : Object.keys(COUNTS)).entries()) {
  const count = Number(values.programs ?? COUNTS[name]);
  const seed = Number(values.seed) * 100 + position;
  const special = name === "clients" ? fuzzClients : name === "react" ? fuzzComponents : undefined;
  const passed = await (special ? special(count, seed) : fuzzHandlers(name, count, seed).catch(reportRunner));
  if (!passed) process.exitCode = 1;
}

function reportRunner(error: unknown): false {
  if (!(error instanceof RunnerError)) throw error;
  console.error(`${error.message}\nSee tools/differential/README.md for what each target needs.`);
  return false;
}

async function fuzzHandlers(name: string, count: number, seed: number): Promise<boolean> {
  const target = TARGETS[name];
  if (!target) {
    console.error(`${name} is no target. Choose from ${Object.keys(COUNTS).join(", ")}.`);
    return false;
  }
  const { withoutGaps, decided, disproved } = await tryPrograms(target, generate(count, seed));
  console.log(
    `${name}: ${count} programs, ${disproved.length} disproved, ${withoutGaps} with no gap, ${decided} decided for every query`,
  );
  const [smallest] = disproved.sort((a, b) => JSON.stringify(a.program).length - JSON.stringify(b.program).length);
  if (smallest) {
    const program = await shrink(target, smallest.program);
    const [{ why } = smallest] = (await tryPrograms(target, [program])).disproved;
    console.log(
      `${Object.values(target.write(program)).join("\n")}\n${why}\nAdd this line to corpus.jsonl:\n${JSON.stringify(program)}`,
    );
  }
  return !smallest && withoutGaps >= count * LEAST_WITHOUT_GAPS;
}

async function fuzzClients(count: number, seed: number): Promise<boolean> {
  const { findings, disproved } = await tryClients(count, seed);
  console.log(`clients: ${count} pairs, ${findings} findings, ${disproved.length} disproved`, ...disproved.slice(0, 1));
  return disproved.length === 0;
}

async function fuzzComponents(count: number, seed: number): Promise<boolean> {
  const { decided, disproved } = await tryComponents(count, seed);
  console.log(`react: ${count} components, ${disproved.length} disproved, ${decided} decided for all props`);
  const [smallest] = disproved.sort((a, b) => a.length - b.length);
  if (smallest) console.log(smallest);
  return !smallest;
}
