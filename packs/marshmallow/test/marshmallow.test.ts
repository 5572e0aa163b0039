import flask from "@suss/pack-flask";
import { readFixture, routesOf } from "@suss/testing";
import { expect, test } from "vitest";
import marshmallow from "../src/index.js";

const HEAD = `from flask import Flask, request
from flask_marshmallow import Marshmallow
from marshmallow import Schema, fields
from marshmallow.exceptions import ValidationError
import yaml
app = Flask(__name__)
ma = Marshmallow(app)
class Note(Schema):
    title = fields.Str(required=True)
class Tag(ma.Schema):
    name = fields.Str()
tags = Tag(many=True)
`;

const routes = async (code: string) =>
  routesOf(await readFixture({ packs: [flask, marshmallow], files: { "app.py": HEAD + code } }));

test("a failed load reaches the nearest handler of its error", async () => {
  const found = await routes(`
@app.errorhandler(ValidationError)
def invalid(error): return error.messages, 422
@app.post("/notes")
def create(): return Note().load(request.json), 201
@app.post("/tags")
def tag():
    try: return tags.load(request.json)
    except ValueError: return {}, 409
    except ValidationError: return {}, 400
@app.post("/other")
def other(): return Note().dump(yaml.load(request.data))
`);
  expect(found).toEqual({ "POST /notes": [201, 422], "POST /tags": [200, 400, 409], "POST /other": [200] });
});

test("with no handler, it is a server error", async () => {
  const found = await routes(`
@app.post("/notes")
def create(): return Note().load(request.json), 201
`);
  expect(found).toEqual({ "POST /notes": [201, 500] });
});
