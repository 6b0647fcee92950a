// Playwright keeps every page visible, so this test speaks the DevTools protocol itself, to get a tab that is really hidden.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { QUIET } from "../../scripts/browser.js";
import { findChromium } from "../../scripts/setup.js";
import { sample, scratch, site } from "./harness.js";

async function bareChromium() {
  const flags = ["--headless", "--remote-debugging-pipe", `--user-data-dir=${join(scratch, "profile")}`, ...QUIET];
  const child = spawn(
    await findChromium(),
    [...flags, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), "about:blank"],
    {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    },
  );
  let [waiting, unread] = [[], ""];
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result } of messages.map((message) => JSON.parse(message))) waiting[id]?.(result);
  });
  const send = (method, params, sessionId) =>
    new Promise((resolve) =>
      child.stdio[3].write(`${JSON.stringify({ id: waiting.push(resolve) - 1, method, params, sessionId })}\0`),
    );
  return { send, close: () => (send("Browser.close"), once(child, "exit")) };
}

/** Runs in the page. */
async function workWhileHidden(table) {
  const byId = (id) => document.querySelector(`[data-testid="${id}"]`);
  const until = (holds) =>
    new Promise((resolve) => {
      const changes = { subtree: true, childList: true, characterData: true, attributes: true };
      new MutationObserver(() => holds() && resolve()).observe(document, changes);
      if (holds()) resolve();
    });
  if (!document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve));
  await until(() => byId("play"));
  const transfer = new DataTransfer();
  transfer.items.add(new File([table], "birds.csv"));
  Object.assign(byId("train-file"), { files: transfer.files }).dispatchEvent(new Event("change"));
  await until(() => document.body.textContent.includes("birds.csv"));
  byId("play").click();
  await until(() => byId("generation")?.textContent === "800");
  document.querySelector("nav a:nth-child(3)").click();
  await until(() => byId("train-stack"));
  byId("train-stack").click();
  await until(() => byId("stack-result"));
  return `${document.visibilityState}: ${byId("stack-result").textContent}`;
}

test("loading, evolving and stacking go on in a background tab", { timeout: 120_000 }, async (t) => {
  const { send, close } = await bareChromium();
  t.after(close);
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Page.navigate", { url: `${site.address}#speed=1000&evaluations=800&lang=en` }, sessionId);
  await send("Target.createTarget", { url: "about:blank" });
  const expression = `(${workWhileHidden})(${JSON.stringify(String(sample("penguins")))})`;
  const { result } = await send("Runtime.evaluate", { expression, awaitPromise: true }, sessionId);
  assert.match(String(result.value), /^hidden: .* of 344/);
});
