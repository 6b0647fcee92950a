// What a person feels in the page: the wait for it, its frame rate, Cancel, and the gain from a second worker.
import { shows } from "../scripts/browser.js";
import { heading, native, row, time, timed } from "./measure.js";
import { table, titanic } from "./tables.js";

/** Clicks, and returns the seconds until an element exists with this text, timed inside the page. */
const clickUntil = (page, button, testId, text = "") =>
  page.evaluate(
    ([button, testId, text]) =>
      new Promise((resolve) => {
        const [started, find] = [performance.now(), (id) => document.querySelector(`[data-testid="${id}"]`)];
        const check = () => find(testId)?.textContent.startsWith(text) && resolve((performance.now() - started) / 1000);
        new MutationObserver(check).observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
          attributes: true,
        });
        find(button).click();
      }),
    [button, testId, text],
  );

export async function feel(site) {
  const on = async (hash, work, { file, cores = 2, before } = {}) => {
    const page = await site.open(hash, { cores, before });
    if (file)
      await page
        .getByTestId("train-file")
        .setInputFiles(file)
        .then(() => page.getByText("no test file").waitFor());
    const result = await work(page);
    await page.context().close();
    return result;
  };
  heading("In the page", "What", "Measured", "Target");

  const throttle = async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 20,
      downloadThroughput: 1.25e6,
      uploadThroughput: 1.25e6,
    });
    await page.addInitScript(() =>
      new MutationObserver(
        () => document.querySelector("[data-testid=score]") && (window.readyAt ??= performance.now()),
      ).observe(document, { subtree: true, childList: true }),
    );
  };
  await on("", () => undefined);
  row(
    "Ready to play, first visit, 10 Mbit/s and 20 ms",
    time(await on("", (page) => page.evaluate(() => window.readyAt / 1000), { before: throttle })),
    "1 s",
  );
  row(
    "A run at the class pace",
    time(await on("", (page) => clickUntil(page, "play", "generation", "10000"))),
    "about 20 s",
  );

  for (const strategy of ["article", "restarts"]) {
    const [rate, seconds] = await on(`speed=max&evaluations=10000000&strategy=${strategy}`, async (page) => {
      await page.waitForTimeout(500);
      await page.evaluate(() =>
        requestAnimationFrame(function count(now) {
          (window.frames_ ??= []).push(now);
          requestAnimationFrame(count);
        }),
      );
      const seconds = await clickUntil(page, "play", "generation", "10000000");
      return [
        await page.evaluate(() => (1000 * (window.frames_.length - 1)) / (window.frames_.at(-1) - window.frames_[0])),
        seconds,
      ];
    });
    row(
      `Ten million generations of \`${strategy}\``,
      `${time(seconds)}, at ${rate.toFixed(0)} frames a second`,
      "60 frames",
    );
  }
  row(
    "A race of 1,000 runs of the article's search",
    time(await on("racers=article", (page) => clickUntil(page, "race", "race-result"))),
    "1 s",
  );
  const scorecard = (page) => shows(page, "generation", 0).then(() => clickUntil(page, "play", "generation", "10000"));
  row("Scorecard on Titanic", time(await on("rule=scorecard&speed=max", scorecard)), "1 s");
  const file = table({ rows: 30_000 });
  row("Scorecard on 30,000 rows", time(await on("speed=max", scorecard, { file })), "3 s");
  row(
    "Compare on Titanic, two workers",
    time(await on("view=compare", (page) => clickUntil(page, "compare", "verdict"))),
    "3 s",
  );

  const cancel = async (page) => {
    await page.getByTestId("train-stack").click();
    await page.waitForTimeout(1000);
    return timed(() =>
      page.evaluate(async () => {
        document.querySelector(".progress button").click();
        while (document.querySelector(".progress")) await new Promise(requestAnimationFrame);
      }),
    );
  };
  row(
    "Cancel, during a stack on 100,000 rows",
    time(await on("view=stack", cancel, { file: table({ rows: 100_000 }) })),
    "100 ms",
  );

  const gain = async (measure) => {
    const [one, two] = [[], []];
    for (let turn = 0; turn < 3; turn++) {
      one.push(await measure(1));
      two.push(await measure(2));
    }
    return `${(Math.min(...one) / Math.min(...two)).toFixed(2)}x`;
  };
  row(
    "Two workers over one: stack, 30,000 rows",
    await gain((cores) => on("view=stack", (page) => clickUntil(page, "train-stack", "stack-result"), { file, cores })),
    "1.7x",
  );
  row(
    "Two workers over one: race of `cma`",
    await gain((cores) => on("racers=cma", (page) => clickUntil(page, "race", "race-result"), { cores })),
    "1.7x",
  );
  row(
    "Two threads over one: `lifeboat stack`",
    await gain((threads) => native("stack", file, "--threads", String(threads)).seconds),
    "1.7x",
  );
  row(
    "Two threads over one: `lifeboat evolve --runs`",
    await gain(
      (threads) =>
        native("evolve", titanic[0], "--runs", "1000", "--strategy", "cma", "--threads", String(threads)).seconds,
    ),
    "1.7x",
  );
}
