// What Python scripts do about a failure.
import { checkAll } from "@suss/checker";
import fastapi from "@suss/pack-fastapi";
import httpx from "@suss/pack-httpx";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

const SERVER = `from fastapi import FastAPI, HTTPException
import store
app = FastAPI()
@app.get("/note")
def show():
    if store.is_empty(): raise HTTPException(404)
    return {"text": ""}`;

test.each([
  ['if r.status_code == 200: print(r.json()["text"])\n    else: print("failed")', 0],
  ['if r.status_code == 200: print(r.json()["text"])', 1],
  ['assert r.status_code == 200\n    print(r.json()["text"])', 0],
  ['if r.is_error: exit("failed")\n    print(r.json()["text"])', 0],
  ['try: return r.json()["text"]\n    except KeyError: return None', 0],
  ['return r.json()["text"]', 1],
])("%s gives %i warnings", async (use, count) => {
  const script = `import httpx\ndef main():\n    r = httpx.get("http://localhost/note")\n    ${use}`;
  const files = { "main.py": SERVER, "script.py": script };
  const { findings, pairs } = checkAll(await readFixture({ packs: [fastapi, httpx], files }));
  expect(pairs).toHaveLength(1);
  expect(findings.filter(({ severity }) => severity === "warning")).toHaveLength(count);
});

test.each([
  ['return body["size"] if "size" in body.keys() else 0', 0],
  ['body.update(size=1)\n    return body["size"]', 0],
  ['try: return body["size"]\n    except KeyError: return 0', 0],
  ['return body["size"]', 1],
])("%s gives %i errors", async (use, count) => {
  const script = `import httpx\ndef main():\n    body = httpx.get("http://localhost/note").json()\n    ${use}`;
  const files = { "main.py": SERVER, "script.py": script };
  const { findings } = checkAll(await readFixture({ packs: [fastapi, httpx], files }));
  expect(findings.filter(({ severity }) => severity === "error")).toHaveLength(count);
});
