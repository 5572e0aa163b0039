import { type Operation, type Operations, serviceRows } from "@suss/aws-sdk";
import { definePack, type PatternPack, recordAccess } from "@suss/extractor";

const MODULE = "@aws-sdk/client-s3";

/** By their names in the SDK for JavaScript. */
export const operations: Operations = {
  ...each("read", "getObject", "headObject", "listObjects", "listObjectsV2", "getObjectTagging", "selectObjectContent"),
  ...each(
    "write",
    "putObject",
    "upload",
    "copyObject",
    "deleteObject",
    "deleteObjects",
    "createMultipartUpload",
    "putObjectTagging",
  ),
};

const pack: PatternPack = definePack({
  name: "aws-s3",
  language: "typescript",
  sites: { pattern: /Objects?(?:V2)?Command\(/ },
  rows: serviceRows({ module: MODULE, client: "S3", operations }),
});

export default pack;

function each(kind: "read" | "write", ...names: string[]): Record<string, Operation> {
  const access: Operation = (input, context, operation) => {
    const container = context.resourceName(context.field(input, "Bucket"));
    recordAccess(context, "s3", { container, interaction: { kind, fields: [], operation } });
  };
  return Object.fromEntries(names.map((name) => [name, access]));
}
