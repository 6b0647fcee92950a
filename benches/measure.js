// Ways to time Lifeboat and its peers, and to report the figures.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { binary, root } from "../scripts/setup.js";
import { folder } from "./tables.js";

export const results = join(folder, "results.md");

export function say(line) {
  console.log(line);
  appendFileSync(results, `${line}\n`);
}

export const row = (...cells) => say(`| ${cells.join(" | ")} |`);

export function heading(title, ...columns) {
  say(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
}

const figure = (value) => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en");
export const time = (seconds) =>
  seconds < 1e-3 ? `${figure(seconds * 1e6)} µs` : seconds < 1 ? `${figure(seconds * 1e3)} ms` : `${figure(seconds)} s`;
export const times = (ratio) => `${figure(ratio)}x`;

function finish(program, args, options) {
  const done = spawnSync(program, args, { cwd: root, encoding: "utf8", maxBuffer: 1e9, ...options });
  if (done.status !== 0) throw new Error(`${program} ${args.join(" ")}: ${done.stderr.slice(-2000)}`);
  return done;
}

/** A peer's last line of output, as JSON. */
export function peer(program, ...args) {
  // Settings that hold a linear algebra library to an old processor would slow the peers unfairly.
  const env = {
    ...process.env,
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
  return JSON.parse(finish(program, args, { env }).stdout.trim().split("\n").at(-1));
}

/** The whole command, from start to exit: the best of three runs, or of one that takes seconds. */
export function native(...args) {
  let [seconds, notices] = [Infinity];
  for (let turn = 0; turn < 3 && (turn === 0 || seconds < 1.5); turn++) {
    const started = performance.now();
    notices = finish(binary, args.includes("-o") ? args : [...args, "-o", join(folder, "out")]).stderr;
    seconds = Math.min(seconds, (performance.now() - started) / 1000);
  }
  const [, right, rows] = /gets (\d+) of (\d+)/.exec(notices) ?? [];
  return { seconds, accuracy: right / rows };
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Samples the memory of all the browser's processes, shared pages counted once, until it is asked for the peak. Linux only. */
export async function watchMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const of = ({ id }) => {
    try {
      return 1024 * Number(/Pss:\s+(\d+)/.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
    } catch {
      return 0;
    }
  };
  let peak = 0;
  const sample = async () =>
    (peak = Math.max(
      peak,
      (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, one) => sum + of(one), 0),
    ));
  const timer = setInterval(sample, 500);
  return async () => (clearInterval(timer), await sample());
}
