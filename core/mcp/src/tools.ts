import path from "node:path";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { describeCause, UserError } from "@suss/documents";
import { ask, draftStub, listOutcomes, QUESTION_FORMS } from "@suss/workspace";
import { z } from "zod";
import { boundaries, check } from "./check.js";
import { LIST_LIMIT, shortened } from "./lists.js";
import type { Project } from "./project.js";

const annotations = { readOnlyHint: true, openWorldHint: false };

export function registerTools(server: McpServer, project: Project): void {
  server.registerTool(
    "suss_ask",
    {
      annotations,
      description: [
        "Answers one question about the code, in one of these forms:",
        ...QUESTION_FORMS.map(({ wording, answer }) => `- ${wording}: ${answer}`),
        "B is a boundary, such as POST /orders, a table (orders), a column (orders.status) or a variable (DATABASE_URL).",
        "U is a function name, file, file:line, folder or route. T is either.",
      ].join("\n"),
      inputSchema: {
        question: z.string().describe('Such as "what writes orders".'),
        limit: z.int().min(1).optional().describe(`The most items to give. The default is ${LIST_LIMIT}.`),
      },
    },
    ({ question, limit }) =>
      reply(async () => {
        const { set, workspace } = await project.current();
        const { hosts, services } = workspace.config;
        const answer = await ask(question, () => set, { project: project.root, hosts, services });
        if (!("found" in answer)) return json(answer, true);
        const { candidates = [], items } = answer;
        return json({ ...answer, ...shortened(answer.found ? { items } : { candidates }, limit) }, !answer.found);
      }),
  );

  server.registerTool(
    "suss_check",
    {
      annotations,
      description:
        "Reports where the two sides of a boundary disagree, such as a status that no client handles or a column that no table has.",
      inputSchema: {
        boundary: z.string().optional().describe("Report only on this boundary, file, file:line or summary id."),
        base: z.string().optional().describe("A git ref. Report only what the branch has introduced since."),
      },
    },
    (options) =>
      reply(async () => {
        const report = await check(await project.current(), options);
        return json(report, report.matched === false);
      }),
  );

  server.registerTool(
    "suss_boundaries",
    {
      annotations,
      description:
        "Lists the project's boundaries: those with both sides read, and those with only a provider or only a consumer.",
    },
    () => reply(async () => json(boundaries(await project.current()))),
  );

  server.registerTool(
    "suss_intent_outcomes",
    {
      annotations,
      description:
        "Lists the outcomes that the project's intent documents declare, each with the link that a PRD scenario uses for it.",
      inputSchema: {
        intentDir: z.string().optional().describe("The folder of intent documents. The default is intent/."),
      },
    },
    ({ intentDir = "intent" }) =>
      reply(async () => {
        const { outcomes, problems } = listOutcomes(path.resolve(project.root, intentDir), intentDir);
        return json(shortened({ outcomes, ...(problems.length > 0 && { problems }) }));
      }),
  );

  server.registerTool(
    "suss_stub_draft",
    {
      annotations,
      description:
        "Drafts a stub for a dependency that suss cannot read, from the project's uses of it. It writes no file.",
      inputSchema: { package: z.string().min(1).describe("The dependency, as the code imports it.") },
    },
    ({ package: name }) =>
      reply(async () => {
        const draft = await draftStub(project.root, name);
        if (!draft) throw new UserError(`The project calls nothing of ${name}, and extends none of its classes.`);
        return json(draft);
      }),
  );

  server.registerTool(
    "suss_status",
    { annotations, description: "Says which reads ran, which failed and whether one is running. It does not wait." },
    () => json(project.status()),
  );
}

async function reply(answer: () => Promise<CallToolResult>): Promise<CallToolResult> {
  try {
    return await answer();
  } catch (error) {
    return { content: [{ type: "text", text: describeCause(error) }], isError: true };
  }
}

function json(data: object, isError = false): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(data) }],
    structuredContent: { ...data },
    ...(isError && { isError }),
  };
}
