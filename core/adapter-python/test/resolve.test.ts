import type { Resolution } from "@suss/syntax";
import { expect, test } from "vitest";
import { adapterFor } from "./project.js";

const FILES = {
  "orders/pyproject.toml": "",
  "orders/src/shop/__init__.py": "",
  "orders/src/shop/main.py": "from shop import api",
  "orders/src/shop/redis.py": "import redis",
  "orders/src/shop/api/__init__.py": "",
  "orders/src/shop/api/items.py": "",
  "orders/tests/test_items.py": "",
  "billing/app/main.py": "from app.routers import invoices",
  "billing/app/jwt.py": "",
  "billing/app/routers/invoices.py": "",
  "billing/alembic/env.py": "",
  "tiles/core/pyproject.toml": "",
  "tiles/core/maps/core/__init__.py": "",
  "search/app.py": "import app.schemas",
  "search/app/__init__.py": "",
  "search/app/main.py": "import schemas",
  "search/app/schemas.py": "",
};

test.each<[string, string, Resolution]>([
  ["shop.api.items", "orders/src/shop/main.py", { file: "orders/src/shop/api/items.py" }],
  ["shop.api", "orders/tests/test_items.py", { file: "orders/src/shop/api/__init__.py" }],
  ["maps.core", "billing/app/main.py", { file: "tiles/core/maps/core/__init__.py" }],
  ["shop", "billing/app/main.py", { file: "orders/src/shop/__init__.py" }],
  [".", "orders/src/shop/api/items.py", { file: "orders/src/shop/api/__init__.py" }],
  ["..redis", "orders/src/shop/api/items.py", { file: "orders/src/shop/redis.py" }],
  ["app.routers", "billing/app/main.py", { folder: "billing/app/routers" }],
  ["app.main", "search/app/schemas.py", { file: "search/app/main.py" }],
  ["schemas", "search/app/main.py", { file: "search/app/schemas.py" }],
  ["app.schemas", "search/app.py", { file: "search/app/schemas.py" }],
  ["shop.gone", "orders/src/shop/main.py", { missing: "shop.gone" }],
  ["......far", "search/app/main.py", { missing: "......far" }],
  ["redis", "orders/src/shop/main.py", { library: "redis" }],
  ["jwt", "billing/app/routers/invoices.py", { library: "jwt" }],
  ["alembic.config", "billing/app/main.py", { library: "alembic.config" }],
])("%s from %s", async (specifier, from, expected) => {
  expect((await adapterFor(FILES)).resolve(specifier, from)).toEqual(expected);
});

test("a root that is itself a package is found under the name that its files use", async () => {
  const adapter = await adapterFor({
    "__init__.py": "",
    "logging/__init__.py": "import logging",
    "server/__init__.py": "from engine.logging import get\nfrom engine.server.api import app",
    "server/api.py": "from web.server import Base\nfrom web.routing import Route",
  });
  expect(adapter.resolve("engine.server.api", "__init__.py")).toEqual({ file: "server/api.py" });
  expect(adapter.resolve("engine", "server/api.py")).toEqual({ file: "__init__.py" });
  expect(adapter.resolve("logging", "server/api.py")).toEqual({ library: "logging" });
});

test("a folder that is named after a library does not hide it", async () => {
  const adapter = await adapterFor({ "servers/flask/main.py": "from flask import Flask", "servers/flask/db.py": "" });
  expect(adapter.resolve("flask", "servers/flask/main.py")).toEqual({ library: "flask" });
});

test("a package is also a root when its entry file imports its folders by their own names", async () => {
  const adapter = await adapterFor({
    "tool/__init__.py": "",
    "tool/main.py": "from store.rows import load\nfrom store.tables import Note",
    "tool/setup.py": "from . import main",
    "tool/store/__init__.py": "",
    "tool/store/rows.py": "",
    "tool/store/tables.py": "",
  });
  expect(adapter.resolve("store.rows", "tool/main.py")).toEqual({ file: "tool/store/rows.py" });
});

test.each([
  ["from shop.db import rows", { file: "src/shop/db.py" }],
  ["from src.shop.db import rows", { library: "shop.db" }],
])("a src folder with an __init__.py is a root, unless it is imported by name: %s", async (line, found) => {
  const empty = ["pyproject.toml", "src/__init__.py", "src/shop/__init__.py", "src/shop/db.py"].map((name) => [
    name,
    "",
  ]);
  const adapter = await adapterFor({ ...Object.fromEntries(empty), "src/shop/app.py": line });
  expect(adapter.resolve("shop.db", "src/shop/app.py")).toEqual(found);
});
