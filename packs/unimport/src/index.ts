// https://github.com/unplugin/unplugin-auto-import
import { definePack } from "@suss/extractor";

export default definePack({
  name: "unimport",
  language: "typescript",
  autoImports: [
    {
      from: /(?:^|\/)(?:apis?|composables|hooks|services|stores?|utils)\/(?:[^/]+\/)?[\w-]+\.[jt]sx?$/,
      into: /(?:^|\/)src\/.*\.(?:[jt]sx?|vue|svelte)$/,
      names: /^(?:(?:use|fetch)[A-Z]\w*|\$?\w*(?:[aA]pi|[hH]ttp|Fetch|[rR]equest)\w*)$/,
    },
  ],
  rows: [],
});
