import { expect, test } from "vitest";
import { withoutEarlierReleases } from "../src/plan/releases.js";

test.each([
  [["api-v1.0.9.json", "api-v1.0.11.json", "api-v0.22.11.json"], ["api-v1.0.11.json"]],
  [["api-v1.1.0-dev.3.json", "api-v1.1.0.json"], ["api-v1.1.0.json"]],
  [["shop-latest-api.json", "shop-v2.0.0-api.json"], ["shop-latest-api.json"]],
  [["schema-v1.4.4a.prisma", "schema.prisma"], ["schema.prisma"]],
  [["schema copy.prisma", "schema.old.prisma", "schema.prisma", "schema_backup2.prisma"], ["schema.prisma"]],
  [["volume-backup.yaml"], ["volume-backup.yaml"]],
  [["docs/1.2.3/api.yml", "docs/api.yml"], ["docs/api.yml"]],
  [
    ["api-v1.json", "api-v2.json", "api-v2.1.json"],
    ["api-v1.json", "api-v2.json", "api-v2.1.json"],
  ],
  [
    ["cart-1.0.0.json", "shop-2.0.0.json"],
    ["cart-1.0.0.json", "shop-2.0.0.json"],
  ],
])("of the contracts %j, those of today are %j", (files, expected) => {
  expect(withoutEarlierReleases(files)).toEqual(expected);
});
