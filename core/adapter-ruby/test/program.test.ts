import type { LanguageAdapter, Node } from "@suss/syntax";
import { describe, expect, it } from "vitest";
import { createAdapter } from "../dist/index.js";

function adapterFor(texts: Record<string, string>): Promise<LanguageAdapter> {
  return createAdapter({
    all: Object.keys(texts).sort(),
    has: (file) => file in texts,
    readText: (file) => texts[file],
  });
}

describe("resolving", () => {
  it("finds constants in their own program, and leaves a patched library a library", async () => {
    const adapter = await adapterFor({
      "a/Gemfile": "",
      "a/app/models/oauth/token.rb": "module OAuth\n  class Token < Base\n  end\nend\n",
      "a/config/initializers/patch.rb": "module Faraday\n  def self.extra; end\nend\n",
      "b/Gemfile": "",
    });
    expect(adapter.resolve("OAuth.Token", "a/x.rb")).toEqual({ file: "a/app/models/oauth/token.rb" });
    expect(adapter.resolve("OAuth.Token", "b/x.rb")).toEqual({ library: "OAuth.Token" });
    expect(adapter.resolve("Faraday", "a/x.rb")).toEqual({ library: "Faraday" });
    expect(adapter.resolve("./gone", "a/x.rb")).toEqual({ missing: "./gone" });
  });

  it("tells tests from a namespace called test", async () => {
    const { isTest } = await adapterFor({});
    expect(["spec/a.rb", "x/test/a.rb", "app/controllers/test/a.rb"].map(isTest)).toEqual([true, true, false]);
  });
});

describe("lowering", () => {
  it("reports broken syntax and still gives a module", async () => {
    const { syntaxErrors } = (await adapterFor({})).lower("a.rb", "def a(\n  1 +\nend end");
    expect(syntaxErrors).not.toEqual([]);
  });

  it("counts offsets in UTF-16 units", async () => {
    const text = '"é😀"\nfoo(1)\n';
    const call = (await adapterFor({})).lower("a.rb", text).body[1] as Node;
    expect(text.slice(call.start, call.end)).toBe("foo(1)");
  });

  it("strips the margin of a heredoc", async () => {
    const { body } = (await adapterFor({})).lower("a.rb", "<<~SQL\n    a\n      b\n  SQL\n");
    expect(body).toMatchObject([{ type: "literal", value: "a\n  b\n" }]);
  });
});
