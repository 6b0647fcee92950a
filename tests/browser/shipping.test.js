// The built site: its weight, its privacy, the one-file copy, and other browsers.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../scripts/serve.js";
import { findFirefox } from "../../scripts/setup.js";
import { dist } from "../../scripts/site.js";
import {
  button,
  command,
  pageTest,
  playTo,
  sample,
  saved,
  scratch,
  sees,
  site,
  tab,
  trainStack,
  upload,
} from "./harness.js";

const watchRequests = {
  before: (page) => {
    page.requested = [];
    page.context().on("request", (request) => request.url().startsWith("http") && page.requested.push(request));
  },
};

pageTest(
  "the first load is within 560 KB, and nothing shifts",
  "",
  async (page) => {
    await page.waitForLoadState("networkidle");
    const sizes = await Promise.all(page.requested.map(async (request) => (await request.sizes()).responseBodySize));
    const total = sizes.reduce((sum, size) => sum + size);
    assert.ok(total > 300_000 && total <= 560_000, `${total} bytes`);
    const shifts = await page.evaluate(() => {
      const observer = new PerformanceObserver(() => undefined);
      observer.observe({ type: "layout-shift", buffered: true });
      return observer.takeRecords().map((shift) => shift.value);
    });
    assert.deepEqual(shifts, []);
  },
  watchRequests,
);

pageTest("it starts on a slow network", "", (page) => sees(page, "891 rows"), {
  before: async (page) => {
    const conditions = { offline: false, latency: 20, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 };
    await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", conditions);
  },
});

const MARKUP = '<img src=x onerror="window.ran=1">';

pageTest(
  "data goes nowhere, is stored nowhere, and stays text",
  `speed=max&evaluations=200&file=${encodeURIComponent(MARKUP)}`,
  async (page) => {
    await sees(page, `“${MARKUP}”`);
    const quoted = `"${MARKUP.replaceAll('"', '""')}"`;
    const rows = Array.from({ length: 60 }, (_, row) =>
      row % 2 ? `${quoted},SECRET${row % 3},${quoted}` : `b,SECRET${row % 3},plain`,
    );
    await upload(page, "train-file", `${MARKUP}.csv`, [`${quoted},note,label`, ...rows].join("\n"));
    await playTo(page, 200);
    await page.getByRole("button", { name: /Table and pictures of “Accuracy/ }).click();
    assert.doesNotMatch(String(await saved(page, button(page, "SVG"))), /<img/);
    await tab(page, "Data");
    await sees(page, "SECRET1");
    await tab(page, "Stack");
    await trainStack(page);
    await saved(page);
    assert.deepEqual(await page.evaluate(() => [window.ran, document.images.length]), [undefined, 0]);
    for (const request of page.requested) {
      assert.equal(request.method(), "GET");
      assert.match(request.url().replace(site.address, ""), /^(assets\/[\w-]+\.(js|css|wasm|csv))?$/);
    }
    const stored = await page.evaluate(async () => [
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      await indexedDB.databases(),
      await caches.keys(),
      history.state,
    ]);
    assert.deepEqual(stored, [0, 0, "", [], [], null]);
    assert.doesNotMatch(page.url(), /SECRET/);
  },
  watchRequests,
);

test("the policy blocks another origin", async () => {
  const [page, other] = [await site.open(), await serve("/")];
  let reached = 0;
  other.server.on("request", () => reached++);
  const outcome = await page.evaluate(
    (address) =>
      fetch(address, { mode: "no-cors" }).then(
        () => "sent",
        () => "blocked",
      ),
    other.address,
  );
  other.server.close();
  assert.deepEqual([outcome, reached], ["blocked", 0]);
  assert.match(page.errors[0], /Content Security Policy/);
});

pageTest(
  "one file works from disk with no network",
  "speed=max",
  async (page) => {
    await playTo(page);
    assert.deepEqual(await saved(page), command("predict train.csv test.csv --model article-rule"));
    await tab(page, "Stack");
    await page.getByRole("combobox", { name: "Table" }).selectOption("penguins");
    assert.deepEqual(await saved(page), command("predict train.csv", { "train.csv": sample("penguins") }));
  },
  { url: pathToFileURL(join(dist, "lifeboat.html")).href, offline: true },
);

pageTest("the page links to the one-file copy", "", async (page) => {
  assert.deepEqual(
    await saved(page, page.getByRole("link", { name: /works offline/ })),
    readFileSync(join(dist, "lifeboat.html")),
  );
});

for (const [lack, script] of [
  ["SIMD", "WebAssembly.validate = () => false"],
  ["workers", "delete window.Worker"],
]) {
  test(`a browser without ${lack} is told so`, async () => {
    const page = await site.browser.newPage();
    await page.addInitScript(script);
    await page.goto(site.address);
    assert.match(await page.locator(".splash").innerText(), /needs WebAssembly with SIMD, and web workers/);
  });
}

/** Runs in Firefox, in a page that frames Lifeboat, and prints each download. */
async function driveFirefox(files) {
  const frame = document.querySelector("iframe").contentWindow;
  const until = async (find) => {
    while (!find()) await new Promise((resolve) => setTimeout(resolve, 20));
    return find();
  };
  const byId = (id) => frame.document.querySelector(`[data-testid="${id}"]`);
  const input = await until(() => byId("train-file"));
  const transfer = new frame.DataTransfer();
  for (const [name, text] of files) transfer.items.add(new frame.File([text], name));
  input.files = transfer.files;
  input.dispatchEvent(new frame.Event("change", { bubbles: true }));
  const [blobs, create] = [[], frame.URL.createObjectURL];
  frame.HTMLAnchorElement.prototype.click = () => undefined;
  frame.URL.createObjectURL = (blob) => (blob.type === "text/csv" && blobs.push(blob), create(blob));
  byId("play").click();
  await until(() => byId("generation")?.textContent === "10000");
  byId("download").click();
  await until(() => blobs[0]);
  frame.location.hash += "&view=stack";
  await until(() => byId("train-stack"));
  byId("download").click();
  await until(() => blobs[1]);
  window.dump(`\nRESULT ${JSON.stringify(await Promise.all(blobs.map((blob) => blob.text())))}\n`);
}

test(
  "Firefox gives the same bytes",
  { skip: !findFirefox() && "Firefox is not installed", timeout: 180_000 },
  async () => {
    const [folder, profile] = [join(scratch, "site"), join(scratch, "profile")];
    cpSync(dist, folder, { recursive: true });
    const files = JSON.stringify(["train.csv", "test.csv"].map((name) => [name, String(sample("titanic", name))]));
    writeFileSync(
      join(folder, "frame.html"),
      `<iframe src="./#seed=7&speed=max&probabilities=1"></iframe><script>onload = () => (${driveFirefox})(${files})</script>`,
    );
    mkdirSync(profile);
    // Every request but the test's own goes to a closed local port, so Firefox contacts none of its services.
    const preferences = {
      "browser.dom.window.dump.enabled": true,
      "network.proxy.type": 1,
      "network.proxy.socks": "127.0.0.1",
      "network.proxy.socks_port": 9,
      "network.proxy.socks_remote_dns": true,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    };
    writeFileSync(
      join(profile, "user.js"),
      Object.entries(preferences)
        .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
        .join(""),
    );
    const { address, server } = await serve("/", 0, folder);
    const firefox = spawn(findFirefox(), ["--headless", "--no-remote", "--profile", profile, `${address}frame.html`], {
      stdio: ["ignore", "pipe", "ignore"],
      timeout: 170_000,
    });
    let printed = "";
    firefox.stdout.on("data", (text) => /RESULT .*\n/.test((printed += text)) && firefox.kill());
    await new Promise((resolve) => firefox.on("exit", resolve));
    server.close();
    const expected = ["article-rule", "stack"].map((model) =>
      String(command(`predict train.csv test.csv --seed 7 --probabilities --model ${model}`)),
    );
    assert.deepEqual(JSON.parse(/RESULT (.*)/.exec(printed)?.[1] ?? "null"), expected);
  },
);
