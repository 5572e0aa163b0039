import { definePack } from "@suss/extractor";

export default definePack({
  name: "ruby",
  language: "ruby",
  rows: [
    { type: "environment", on: "<environment>" },
    // What a subclass lacks is looked for in what its base gave, which here is the wrapped object.
    { type: "call", on: "SimpleDelegator", run: ({ args: [wrapped] }) => wrapped },
  ],
});
