export * from "@suss/testing";
