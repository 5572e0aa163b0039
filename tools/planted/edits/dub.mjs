const web = (file, from, to, expect) => ({ file: `apps/web/${file}`, from, to, expect });
const WORKSPACE = "app/api/workspaces/[idOrSlug]";
const TAG = "app/api/tags/[id]/route.ts";

export const breaks = [
  web("ui/folders/add-folder-form.tsx", "/api/folders?", "/api/fodlers?", /^error POST \/api\/fodlers/),
  web("lib/swr/use-link-tags-count.ts", "/tags/count", "/tags/count/all", /^error GET \/api\/tags\/count\/all/),
  web("ui/modals/invite-code-modal.tsx", '"POST"', '"PUT"', /^error PUT .*invites\/reset/),
  web("ui/links/link-builder/tag-select.tsx", '"POST"', '"PATCH"', /^error PATCH \/api\/tags:/),
  web(TAG, "export const DELETE", "const DELETE", /^breaking DELETE \/api\/tags\//),
  web("app/api/tags/route.ts", "export const GET", "const GET", /^breaking GET \/api\/tags:/),
  web(
    `${WORKSPACE}/billing/manage/route.ts`,
    "json({ url })",
    "json({ link: url })",
    /^(error|breaking) .*manage.*"url"/,
  ),
  web(`${WORKSPACE}/upload-url/route.ts`, /destinationUrl: .*/, "", /^(error|breaking) .*"destinationUrl"/),
  web(
    "app/api/links/[linkId]/transfer/route.ts",
    "z.object({",
    "$& reason: z.string(),",
    /^(error|breaking) .*"reason"/,
  ),
  web(
    "lib/zod/schemas/domains.ts",
    "transferDomainBodySchema = z.object({",
    "$& note: z.string(),",
    /^(error|breaking) .*"note"/,
  ),
];

export const refactorings = [
  web(TAG, /const tag = (.*?)if \(!tag\)/s, "const found = $1if (!found)"),
  web(TAG, /^/, "// A comment\n\n\n"),
  web("app/api/tags/count/route.ts", /export const GET = (.*)/s, "const handler = $1\nexport { handler as GET };"),
  web(`${WORKSPACE}/upload-url/route.ts`, /key,\s+signedUrl,/, "signedUrl, key,"),
  web(
    `${WORKSPACE}/billing/manage/route.ts`,
    "return NextResponse.json({ url });",
    "const reply = { url }; return Response.json(reply);",
  ),
  web("app/api/links/[linkId]/transfer/route.ts", /transferLinkBodySchema/g, "bodySchema"),
  web(
    "app/api/tags/route.ts",
    "const { tag, color, name } = createTagBodySchema.parse(await req.json());",
    "const body = await req.json(); const { tag, color, name } = createTagBodySchema.parse(body);",
  ),
  web(
    "ui/folders/add-folder-form.tsx",
    "`/api/folders?workspaceId=${workspace.id}`",
    '"/api/folders" + "?workspaceId=" + workspace.id',
  ),
  web("ui/links/link-builder/tag-select.tsx", "if (res.ok)", "if (res.status >= 200 && res.status < 300)"),
  { file: "apps/web/app/api/tags/count/route.ts", moveTo: "apps/web/app/api/tags/count/route.tsx" },
];
