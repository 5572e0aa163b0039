import { inlineDefinitions } from "@suss/behavioral-ir";
import pydantic from "@suss/pack-pydantic";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import fastapi from "../src/index.js";

test("a duration may be sent as text or as a number, unlike a date", async () => {
  const main = `from datetime import date, timedelta
from fastapi import FastAPI
from pydantic import BaseModel
class Run(BaseModel):
    day: date
    took: timedelta
app = FastAPI()
@app.get("/")
def show() -> Run: return load()
`;
  const [route] = await readFixture({ packs: [fastapi, pydantic], files: { "main.py": main } });
  const bodies = route?.transitions.map(
    ({ output }) => output.type === "response" && output.body && inlineDefinitions(output.body, route.definitions),
  );
  expect(bodies).toEqual([{ type: "record", properties: { day: { type: "text" }, took: { type: "unknown" } } }]);
});
