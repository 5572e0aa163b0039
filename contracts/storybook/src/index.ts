import { createAdapter } from "@suss/adapter-typescript";
import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import { type Reading, readProject } from "@suss/evaluator";
import { assembleSummaries, type ContractContext, type ContractReader, defineContractReader } from "@suss/extractor";
import storybook from "@suss/pack-storybook";

const STORIES = /\.stories\.[cm]?[jt]sx?$/;

const reader: ContractReader = defineContractReader({
  name: "storybook",
  async read(context) {
    const sources = context.filesUnder(context.source).filter((file) => STORIES.test(file));
    if (sources.length === 0) context.fail("is no .stories file, and no folder that holds one");
    const { structures, problems } = await evaluate(sources, context);
    const broken = problems.find(({ file }) => sources.includes(file));
    if (broken) context.fail(broken.message, { file: broken.file });

    const stories = assembleSummaries(structures).filter((summary) => readMetadata(summary, "story").component);
    for (const file of sources.filter((each) => !stories.some(({ location }) => location.file === each)))
      context.warn(`${file} was skipped: its stories or their component could not be read.`);
    return stories.map(withArgs);
  },
});

export default reader;

/** The evaluator cannot wait for a file, so it runs again until it has had every file that it asks for. */
async function evaluate(sources: readonly string[], context: ContractContext): Promise<Reading> {
  const all = new Set([...context.filesUnder("."), ...sources]);
  const texts = new Map<string, string>();
  const wanted = new Set(sources);
  const readText = (file: string): string | undefined => {
    if (all.has(file) && !texts.has(file)) wanted.add(file);
    return texts.get(file);
  };
  const files = { all: [...all].sort(), has: (file: string) => all.has(file), readText };
  for (;;) {
    for (const file of wanted) texts.set(file, await context.readText(file));
    wanted.clear();
    const reading = readProject({ files, adapter: await createAdapter(files), packs: [storybook], sources });
    if (wanted.size === 0) return reading;
  }
}

function withArgs(story: BehavioralSummary): BehavioralSummary {
  const { args = [] } = readMetadata(story, "story");
  return {
    ...story,
    inputs: args.map((name, position) => ({ type: "parameter", name, position, role: name, shape: null })),
    confidence: { source: "derived", level: "medium" },
  };
}
