import { definePack } from "@suss/extractor";

export default definePack({ name: "ruby", language: "ruby", rows: [{ type: "environment", on: "<environment>" }] });
