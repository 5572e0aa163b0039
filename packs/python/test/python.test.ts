import fastapi from "@suss/pack-fastapi";
import pydantic from "@suss/pack-pydantic";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import python from "../src/index.js";

test("environment reads are recorded with their defaults", async () => {
  const code = `import os
from fastapi import FastAPI
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="shop_")
    secret: str
    port: int = 80
    token: str = Field(alias="API_TOKEN")
settings = Settings()
app = FastAPI()
@app.get("/")
def index():
    environ = {}
    return [os.environ["TABLE"], os.getenv("REGION", "north"), os.environ.get("A") or "b", environ.get("NOT_ONE")]
`;
  const summaries = await readFixture({ packs: [fastapi, pydantic, python], files: { "main.py": code } });
  const reads = summaries
    .flatMap(({ transitions }) => transitions.flatMap(({ effects }) => effects))
    .flatMap((effect) => (effect.type === "interaction" ? [effect.interaction] : []));
  expect(reads).toMatchObject([
    { name: "API_TOKEN", defaulted: false },
    { name: "SHOP_PORT", defaulted: true, default: 80 },
    { name: "SHOP_SECRET", defaulted: false },
    { name: "TABLE", defaulted: false },
    { name: "REGION", defaulted: true, default: "north" },
    { name: "A", defaulted: true },
  ]);
});

test("a variable is not required when it is a nested model's, or its KeyError is survived", async () => {
  const code = `import os
from fastapi import FastAPI
from pydantic import BaseModel
from pydantic_settings import BaseSettings
class Database(BaseModel):
    host: str
class Settings(BaseSettings, case_sensitive=True, env_nested_delimiter="__"):
    secret: str
    database: Database
app = FastAPI()
@app.get("/")
def index():
    Settings()
    try: os.environ["SPARE"]
    except KeyError: pass
    try: os.environ["VITAL"]
    except KeyError: raise RuntimeError()
`;
  const summaries = await readFixture({ packs: [fastapi, pydantic, python], files: { "main.py": code } });
  const effects = summaries.flatMap(({ transitions }) => transitions.flatMap((transition) => transition.effects));
  const reads = effects.flatMap((effect) => (effect.type === "interaction" ? [Object(effect.interaction)] : []));
  const required = reads.filter(({ name, defaulted }) => name && !defaulted).map(({ name }) => name);
  expect(new Set(required)).toEqual(new Set(["secret", "VITAL"]));
});

test.each([
  'from decouple import config\nVERSION = config("VERSION", default="v2")',
  'from environs import Env\nVERSION = Env().str("VERSION", "v2")',
  'from starlette.config import Config\nVERSION = Config(".env")("VERSION", cast=str, default="v2")',
  'from pydantic_settings import BaseSettings\nclass Settings(BaseSettings):\n    version: str = "v2"\nVERSION = Settings().version',
])("a path is spelled with the default of its variable: %s", async (setting) => {
  const code = `from fastapi import FastAPI\n${setting}\n@FastAPI().get(f"/api/{VERSION}/notes")\ndef notes(): pass`;
  const summaries = await readFixture({ packs: [fastapi, pydantic, python], files: { "main.py": code } });
  expect(routesOf(summaries)).toEqual({ "GET /api/v2/notes": [200] });
});

test("an error in a thread is no outcome of the route that starts it, but its effects count", async () => {
  const code = `import os, threading
from fastapi import FastAPI, HTTPException
app = FastAPI()
def work(name):
    if os.environ[name]: raise HTTPException(409)
@app.post("/")
def start(): threading.Thread(target=work, args=("QUEUE_URL",)).start()
`;
  const summaries = await readFixture({ packs: [fastapi, python], files: { "main.py": code } });
  expect(routesOf(summaries)).toEqual({ "POST /": [200] });
  expect(JSON.stringify(summaries.find(({ kind }) => kind === "handler")?.transitions)).toContain('"name":"QUEUE_URL"');
});
