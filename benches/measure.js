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
export const megabytes = (bytes) => `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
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

/** The whole command, from start to exit: the best of three runs, or of two that take seconds, or one that takes a minute. */
export function native(...args) {
  const line = ["benches/command.py", binary, ...args, ...(args.includes("-o") ? [] : ["-o", join(folder, "out")])];
  let best = { seconds: Infinity };
  for (const longest of [Infinity, 60, 1.5]) {
    if (best.seconds > longest) break;
    const { stdout, stderr } = finish("python3", line);
    const [[, right, rows] = [], run] = [/gets (\d+) of (\d+)/.exec(stderr) ?? undefined, JSON.parse(stdout)];
    if (run.seconds < best.seconds) best = { ...run, accuracy: right / rows };
  }
  return best;
}

export async function timed(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/**
 * Samples the memory of all the browser's processes, and keeps the peak. Mapped files, which they share, count once.
 * It reads Linux's `status`, because reading the exact `smaps` stalls the process that it describes.
 */
export async function watchMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const of = ({ id }) => {
    try {
      const status = readFileSync(`/proc/${id}/status`, "utf8");
      return ["Anon", "Shmem", "File"].map((kind) => 1024 * new RegExp(`Rss${kind}:\\s+(\\d+)`).exec(status)[1]);
    } catch {
      return [0, 0, 0];
    }
  };
  let peak = 0;
  const soFar = async () => {
    const all = (await session.send("SystemInfo.getProcessInfo")).processInfo.map(of);
    const own = all.reduce((sum, [anonymous, shared]) => sum + anonymous + shared, 0);
    return (peak = Math.max(peak, own + Math.max(...all.map(([, , files]) => files))));
  };
  const timer = setInterval(soFar, 200);
  return { soFar, stop: () => (clearInterval(timer), soFar()) };
}
