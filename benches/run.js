// `npm run bench` runs everything. `npm run bench -- trees page 100k` runs only the parts named.
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { buildCommand } from "../scripts/setup.js";
import { buildSite } from "../scripts/site.js";

await buildSite();
buildCommand();
// These need the packages that building has just installed.
const [{ launch }, { againstPeers, CONTESTS }, { features }, { results, say }, { feel }, { folder, SHAPES }] =
  await Promise.all(
    ["../scripts/browser.js", "./against-peers.js", "./features.js", "./measure.js", "./page.js", "./tables.js"].map(
      (path) => import(path),
    ),
  );

const [named, parts] = [process.argv.slice(2), [...Object.keys(CONTESTS), "page", ...Object.keys(SHAPES)]];
if (named.some((name) => !parts.includes(name))) throw new Error(`The parts are: ${parts.join(" ")}`);
const chosen = (names) => names.filter((name) => named.length === 0 || named.includes(name));
const [contests, shapes] = [chosen(Object.keys(CONTESTS)), chosen(Object.keys(SHAPES))];

mkdirSync(folder, { recursive: true });
writeFileSync(results, "");
const site = await launch();
say(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Chromium ${site.browser.version()}`,
);
if (contests.length > 0) await againstPeers(site, contests);
if (chosen(["page"]).length > 0) await feel(site);
if (shapes.length > 0) await features(site, shapes);
await site.close();
