export * from "@suss/extractor";
