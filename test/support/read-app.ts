import { checkAll } from "@suss/checker";
import axios from "@suss/pack-axios";
import browser from "@suss/pack-browser";
import express from "@suss/pack-express";
import fetch from "@suss/pack-fetch";
import lodash from "@suss/pack-lodash";
import nextjs from "@suss/pack-nextjs";
import { readFixture } from "@suss/testing";
import { expect } from "vitest";

export const read = (files: Record<string, string>) =>
  readFixture({ packs: [express, nextjs, fetch, axios, browser, lodash], files });
export const app = (routes: string) => `import express from "express"; const app = express(); ${routes}`;

export async function findings(files: Record<string, string>): Promise<string[]> {
  const result = checkAll(await read(files));
  expect(result.pairs).not.toEqual([]);
  return result.findings.filter(({ severity }) => severity !== "info").map(({ description }) => description);
}
