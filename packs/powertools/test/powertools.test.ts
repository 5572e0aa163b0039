import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import pack from "../src/index.js";

const APP = `from aws_lambda_powertools.event_handler import APIGatewayRestResolver, Response
from aws_lambda_powertools.event_handler.api_gateway import Router
from aws_lambda_powertools.event_handler.exceptions import NotFoundError, ServiceError
app, notes = APIGatewayRestResolver(), Router()

class Taken(Exception):
    pass

@app.exception_handler([Taken])
def taken(error):
    return Response(status_code=409, body="taken")

@notes.get("/<note_id>")
def show(note_id):
    if note_id == "0":
        raise NotFoundError
    return {"id": note_id}

@notes.post("/")
def add():
    if notes.current_event.json_body.get("name") == "a":
        raise Taken()
    return {"id": 1}, 201

@app.route("/tea", method=["PUT", "PATCH"])
def tea():
    raise ServiceError(418, "teapot")

@app.get("/pair")
def pair():
    return [1, 2]

app.include_router(notes, prefix="/notes")
`;

const read = (more = "") => readFixture({ packs: [pack], files: { "app.py": APP + more } });

test("reads routes, routers, returned statuses and errors", async () => {
  expect(routesOf(await read())).toEqual({
    "GET /notes/{note_id}": [200, 404],
    "POST /notes": [201, 409],
    "PUT /tea": [418],
    "PATCH /tea": [418],
    "GET /pair": [200],
  });
});

test("says that middleware was not read", async () => {
  const [route] = await read("app.use(middlewares=[check])\n");
  expect(route.gaps.map(({ description }) => description)).toEqual([
    expect.stringContaining("middleware was not read"),
  ]);
});
