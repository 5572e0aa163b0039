import pydantic from "@suss/pack-pydantic";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import { bodyOf } from "../../../test/support/shapes.js";
import fastapi from "../src/index.js";

const MODELS = `from typing import Generic, Optional, TypeVar
from fastapi import FastAPI
from fastapi_pagination import Page as Paged
from pydantic import BaseModel
T, M = TypeVar("T"), TypeVar("M")
class Book(BaseModel):
    title: str
class Page(BaseModel, Generic[T]):
    items: list[T]
class Reply(BaseModel, Generic[T]):
    data: Optional["T"] = None
class Pair(BaseModel, Generic[T, M]):
    first: T
    rest: Page[M]
class Box[Item: BaseModel](BaseModel):
    item: Item
class Shelf(Page[Book]):
    name: str
class Tree(BaseModel, Generic[T]):
    value: T
    children: list["Tree[T]"]
class Listed(Reply[list[T]]): pass
app = FastAPI()
`;

async function sent(model: string): Promise<string> {
  const route = `@app.get("/", response_model=${model})\ndef show(): return anything()\n`;
  return bodyOf(await readFixture({ packs: [fastapi, pydantic], files: { "main.py": MODELS + route } }));
}

test.each([
  ["Page[Book]", "{items:[{title}]}"],
  ["Page", "{items:[?]}"],
  ["Reply[list[Book]]", "{data:[{title}]|?}"],
  ["Page[Page[Book]]", "{items:[{items:[{title}]}]}"],
  ["Pair[int, Book]", "{first,rest:{items:[{title}]}}"],
  ["Box[Book]", "{item:{title}}"],
  ["Shelf", "{items:[{title}],name}"],
  ["Tree[Book]", "{value:{title},children:[{value:{title},children:[?]}]}"],
  ["Listed[Book]", "{data:[?]|?}"],
  ["Paged[Book]", "{items:[{title}],...}"],
])("a response model of %s is %s", async (model, shape) => {
  expect(await sent(model)).toBe(shape);
});
