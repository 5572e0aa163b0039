import { DocumentNode, defineContractReader } from "@suss/extractor";
import { readOperations } from "./operations.js";

export { readOperations };

export default defineContractReader({
  name: "openapi",
  async read(context) {
    const root = DocumentNode.of(await context.readDocument(context.source), context.source);
    const version = root.get("openapi").exists ? root.get("openapi") : root.get("swagger");
    if (!version.exists) context.fail('is not an OpenAPI document: it has no "openapi" or "swagger" key');
    if (!/^[23]\b/.test(version.text ?? "")) {
      context.fail("has a version that suss does not read. It reads Swagger 2.0 and OpenAPI 3.", {
        line: version.lines.start,
      });
    }
    return readOperations(root, context, `openapi:${context.source}`);
  },
});
