import assert from "node:assert/strict";
import { test } from "node:test";
import { readFixture, routesOf } from "@suss/testing";
import pack from "./index.js";

const source = `
from acme_lib import App, abort

app = App()

@app.get("/orders/{id}")
def show(request):
    if request.params["id"] == "0":
        abort(404)
    return {"id": request.params["id"]}

{}.get("/not-a-route")
`;

test("finds each route with its statuses, and no look-alike", async () => {
  const summaries = await readFixture({ packs: [pack], files: { "app.py": source } });
  assert.deepEqual(routesOf(summaries), { "GET /orders/{id}": [200, 404] });
});
