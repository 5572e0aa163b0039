import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { API, SHOP } from "../../../cli/test/shop.js";
import { project, suss } from "../../../cli/test/suss.js";

const MARKUP = "/</script><img onerror=alert(1) src=x>";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = process.env.CHROMIUM ?? folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  if (!found) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return found;
}

it("can be searched and browsed by keyboard, offline, and keeps names as text", async () => {
  const root = project({ ...SHOP, "api.js": `${API}app.get("${MARKUP}", (req, res) => res.end());` });
  expect(await suss(root, "map")).toMatchObject({ code: 0 });
  const url = pathToFileURL(path.join(root, ".suss/map.html")).href;
  const args = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ colorScheme: "light" });
  const [requests, faults] = [new Set<string>(), [] as string[]];
  page.on("request", (request) => requests.add(request.url().replace(/#.*/, "")));
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  const expectTitle = (text: string) =>
    expect.poll(() => page.locator("h1").textContent(), { timeout: 20_000 }).toBe(text);

  await page.goto(url);
  expect(await page.locator(".picture .box").count()).toBe(2);

  await page.keyboard.press("/");
  await page.keyboard.type("orders/:id");
  expect(await page.locator("nav a").allTextContents()).toEqual([
    "GET /orders/{id}",
    "warning GET /orders/{id} unhandledProviderCase",
  ]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expectTitle("GET /orders/{id}");
  expect(await page.locator("main").textContent()).toMatch(/404[\s\S]*200[\s\S]*loadTotal/);
  await page.reload();
  await expectTitle("GET /orders/{id}");
  await page.keyboard.press("Escape");
  await expectTitle(path.basename(root));

  await page.getByRole("searchbox").fill("onerror");
  await page.keyboard.press("Enter");
  await expectTitle(`GET ${MARKUP}`);
  expect(await page.locator("img").count()).toBe(0);

  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await background()).not.toBe(light);
  await page.getByRole("button", { name: "Theme" }).click();
  expect(await background()).toBe(light);

  expect([...requests]).toEqual([url]);
  expect(faults).toEqual([]);
});
