// Films the real page for the README, and photographs it for link previews.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup.js";
import { buildSite } from "./site.js";

await buildSite();
const [{ launch, shows }, { default: png }] = await Promise.all([import("./browser.js"), import("upng-js")]);
const [site, viewport] = [await launch(), { width: 1240, height: 880 }];
const page = await site.open("seed=5", { viewport });
const [frames, delays] = [[], []];

async function film(milliseconds) {
  frames.push(png.toRGBA8(png.decode(await page.screenshot()))[0]);
  delays.push(milliseconds);
}

await page.waitForTimeout(300);
await film(900);
await page.getByTestId("play").click();
while ((await page.getByTestId("generation").innerText()) !== "10000") {
  await page.waitForTimeout(450);
  await film(220);
}
await film(1500);
for (const [key, start, result] of [
  ["3", "train-stack", "stack-result"],
  ["4", "compare", "verdict"],
]) {
  await page.keyboard.press(key);
  await film(500);
  await page.getByTestId(start).click();
  while ((await page.getByTestId(result).count()) === 0) await film(300);
  await page.waitForTimeout(1000);
  await film(2500);
}
writeFileSync(
  join(root, "docs/lifeboat.png"),
  Buffer.from(png.encode(frames, viewport.width, viewport.height, 256, delays)),
);

const still = await site.open("seed=5&speed=max&hide=download,settings", { viewport: { width: 1200, height: 630 } });
await still.getByTestId("play").click();
await shows(still, "generation", 10_000);
await still.waitForTimeout(300);
await still.screenshot({ path: join(root, "www/public/preview.png") });
await site.close();
