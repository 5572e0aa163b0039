import { readMetadata } from "@suss/behavioral-ir";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pytest from "../src/index.js";

const FILES = {
  "shop/__init__.py": "",
  "shop/orders.py": `def place(): return 1
def cancel(order): return 2
def audit(): return 3
class Store:
    def save(self): return 4
`,
  "tests/conftest.py": `import pytest
from fastapi.testclient import TestClient
from shop import orders
@pytest.fixture
def order():
    yield orders.place()
@pytest.fixture(name="client")
def make_client():
    with TestClient(None) as client:
        yield client
`,
};

async function tests(code: string) {
  const files = { ...FILES, "tests/test_orders.py": `import pytest\nfrom shop.orders import *\n${code}` };
  const summaries = await readFixture({ packs: [pytest], files });
  const found = summaries.filter(({ kind }) => kind === "test");
  return Object.fromEntries(
    found.map((summary) => [
      summary.identity.name,
      { ...readMetadata(summary, "test"), effects: summary.transitions.flatMap(({ effects }) => effects) },
    ]),
  );
}

test("tests are found by name, and skipped by a mark on them or their class", async () => {
  const found = await tests(`import sys
def helper(): pass
@pytest.fixture
def test_data(): pass
@pytest.mark.parametrize("n", [1, 2])
def test_table(n): pass
@pytest.mark.skipif(sys.platform == "win32", reason="")
def test_mostly(): pass
@pytest.mark.xfail(reason="")
def test_broken(): pass
@pytest.mark.skip
class TestCancel:
    def test_twice(self): pass
class Helpers:
    def test_not_collected(self): pass
`);
  expect(Object.fromEntries(Object.entries(found).map(([name, { skipped }]) => [name, skipped ?? false]))).toEqual({
    test_table: false,
    test_mostly: false,
    test_broken: true,
    "TestCancel > test_twice": true,
  });
});

test("a test makes the calls of its fixtures and set-up", async () => {
  const found = await tests(`
class TestCancel:
    @pytest.fixture(autouse=True)
    def audited(self): audit()
    def setup_method(self): self.store = Store()
    def test_once(self, order):
        with pytest.raises(ValueError):
            cancel(order)
        assert self.store.save()
`);
  const calls = JSON.stringify(found["TestCancel > test_once"]?.effects);
  for (const name of ["audit", "place", "cancel", "save"]) expect(calls).toContain(name);
});

test("mocks are named after what they replace", async () => {
  const found = await tests(`from unittest.mock import patch
from shop import orders
@patch("shop.orders.place")
def test_mocked(place, monkeypatch):
    monkeypatch.setattr(orders, "audit", None)
    with patch.object(Store, "save"), patch("time.time"):
        cancel(1)
`);
  const file = "shop/orders.py";
  expect(found.test_mocked?.mocks).toEqual([
    { file, name: "place" },
    { file, name: "audit" },
    { file, name: "Store.save" },
  ]);
});

test("a test client's request names its route", async () => {
  const found = await tests('def test_read(client, key):\n    client.get(f"/orders/{key}?full=1")\n');
  expect(found.test_read?.effects).toContainEqual(
    expect.objectContaining({
      binding: expect.objectContaining({ semantics: { name: "rest", method: "GET", path: "/orders/{key}" } }),
    }),
  );
});
