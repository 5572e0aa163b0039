// Keeps one comment for each artifact name on the pull request.
import { readFileSync } from "node:fs";
import { step } from "./runner.mjs";

const PAGE_SIZE = 100;
const { GITHUB_API_URL, GITHUB_REPOSITORY, SUSS_TOKEN, SUSS_PULL_REQUEST } = process.env;
const ISSUES = `/repos/${GITHUB_REPOSITORY}/issues`;

await step(async ({ SUSS_NAME, SUSS_BODY, SUSS_HAS_NEWS }) => {
  const marker = `<!-- suss:${encodeURIComponent(SUSS_NAME)} -->\n`;
  const body = marker + readFileSync(SUSS_BODY, "utf8");
  const existing = await findComment(marker);
  if (existing) await request("PATCH", `${ISSUES}/comments/${existing.id}`, { body });
  else if (SUSS_HAS_NEWS === "true") await request("POST", `${ISSUES}/${SUSS_PULL_REQUEST}/comments`, { body });
});

/** Anyone can paste the marker, so the comment must also be the token's own. An app's token has no user. */
async function findComment(marker) {
  const user = await request("GET", "/user").catch(() => undefined);
  const isOwn = (comment) => (user ? comment.user?.login === user.login : comment.user?.type === "Bot");
  for (let page = 1; ; page++) {
    const comments = await request("GET", `${ISSUES}/${SUSS_PULL_REQUEST}/comments?per_page=${PAGE_SIZE}&page=${page}`);
    const found = comments.find((comment) => isOwn(comment) && comment.body?.startsWith(marker));
    if (found || comments.length < PAGE_SIZE) return found;
  }
}

async function request(method, route, payload) {
  const response = await fetch(GITHUB_API_URL + route, {
    method,
    headers: { accept: "application/vnd.github+json", authorization: `Bearer ${SUSS_TOKEN}` },
    body: payload && JSON.stringify(payload),
    signal: AbortSignal.timeout(30_000),
  });
  if (response.ok) return response.json();
  const advice =
    response.status === 403
      ? " The token needs `pull-requests: write`, which a pull request from a fork does not get. The job's summary has the same text."
      : "";
  throw new Error(`Could not comment: GitHub answered ${response.status} to ${method} ${route}.${advice}`);
}
