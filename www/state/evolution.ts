// The search on screen. Play is repeated Step, and every command waits for the one before it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { searcher } from "../engine/pool";
import { isMessage, type Needs } from "../engine/protocol";
import type { Backdrop, Progress, Rule, Spec } from "../wasm/core";
import { projectSettled } from "./loading";
import { clearNotices, complain, notify } from "./notices";
import { current, dataFor } from "./project";
import { same, settings, update } from "./settings";
import { evolveSpec } from "./specs";
import { t } from "./text";

/** At the class pace, a run starts at this many generations a second and speeds up so as to last this long. */
const CLASS_PACE = { first: 2, seconds: 19 };

const LARGE_ROWS = 20_000;

export interface Run extends Progress {
  projectId: number;
  spec: Spec;
  needs: Needs;
  backdrop: Backdrop;
}

export const run = signal<Run | undefined>(undefined);
export const playing = signal(false);
/** The position in the log that is on show, while the user looks back. */
export const viewing = signal<number | undefined>(undefined);

/** The run, unless it belongs to a table or a kind of rule that is no longer on screen. */
export const liveRun = computed(() =>
  run.value?.projectId === current().id && run.value.spec.kind === evolveSpec.value.kind ? run.value : undefined,
);
// These change less often than the run does, which spares their readers a redraw on every frame.
export const milestones = computed(() => liveRun.value?.milestones);
export const backdrop = computed(() => liveRun.value?.backdrop);
export const labNeeds = computed(() => liveRun.value?.needs);
export const shown = computed(() => milestones.value?.at(viewing.value ?? -1));

/** The rule on screen. An edit shows at once, a moment before its score does. */
export const shownRule = computed(
  () =>
    (liveRun.value?.spec === evolveSpec.value ? undefined : evolveSpec.value.search?.start) ??
    shown.value?.candidate.rule,
);

/** The rule for panels that go through every row. On a large table they wait for a pause, and leave the worker to the search. */
export const restingRule = computed(() =>
  playing.value && (backdrop.value?.rows ?? 0) > LARGE_ROWS ? undefined : shown.value?.candidate.rule,
);

let queue = Promise.resolve();
/** Counts presses of Play and Pause, so that a loop knows when it has been superseded. */
let turn = 0;

function enqueue(command: () => Promise<void>): Promise<void> {
  queue = queue
    .then(projectSettled)
    .then(command)
    .catch((error: unknown) => {
      pause();
      complain("work", error);
    });
  return queue;
}

/** Resolves once the run matches the settings, and every command given so far is done. */
export async function runSettled(): Promise<void> {
  await projectSettled();
  await enqueue(async () => void (await ensure()));
}

const isCurrent = (one?: Run): one is Run => one?.projectId === current().id && one.spec === evolveSpec.value;

async function restart(): Promise<Run> {
  const [project, spec, before] = [current(), evolveSpec.value, run.value];
  const lab = { kind: spec.kind, holdout: spec.holdout, seed: spec.holdout ? spec.seed : 0 };
  const keepsLab = before?.projectId === project.id && same(before.needs.lab, lab);
  const needs = keepsLab ? before.needs : { data: dataFor(project, spec.kind), lab };
  const backdrop = keepsLab ? before.backdrop : await searcher.call("backdrop", [], needs);
  let progress: Progress;
  try {
    progress = await searcher.call("run", [spec, [0, 0], [0, 0], 0], needs);
  } catch (error) {
    if (!isMessage(error) || error.code !== "BadRule") throw error;
    if (spec === evolveSpec.value) update({ start: undefined });
    notify("link", () => t("link.badRule"));
    return restart();
  }
  const started = { ...progress, projectId: project.id, spec, needs, backdrop };
  batch(() => ([run.value, viewing.value] = [started, undefined]));
  return started;
}

async function ensure(): Promise<Run> {
  const before = run.value;
  return isCurrent(before) && before.evaluations <= settings.value.evaluations ? before : restart();
}

/** One slice of work toward `until` evaluations. */
async function advance(from: Run, until: number, waitMs = 0): Promise<Run> {
  const range: [number, number] = [from.evaluations, Math.min(until, settings.value.evaluations)];
  const news = await searcher.call(
    "run",
    [from.spec, range, [from.milestones.length, from.samples.length], waitMs],
    from.needs,
  );
  if (news.evaluations === from.evaluations) return from;
  const joined = <T>(old: T[], more: T[]): T[] => (more.length > 0 ? [...old, ...more] : old);
  return (run.value = {
    ...from,
    ...news,
    milestones: joined(from.milestones, news.milestones),
    samples: joined(from.samples, news.samples),
  });
}

async function reach(evaluations: (from: Run) => number): Promise<void> {
  let now = await ensure();
  const until = evaluations(now);
  while (isCurrent(now) && now.evaluations < Math.min(until, settings.value.evaluations))
    now = await advance(now, until);
}

/** Where a run that is `at` evaluations should be after `seconds` more. */
function paced(at: number, seconds: number, brood: number): number {
  const { speed, evaluations: budget } = settings.value;
  if (speed !== "class") return speed === "max" ? budget : at + Number(speed) * brood * seconds;
  // Evaluations grow as e^(kt) - 1, so the run crosses the chart's logarithmic axis at an even pace.
  let k = 1;
  for (let round = 0; round < 8; round++) k = Math.log1p((budget * k) / CLASS_PACE.first) / CLASS_PACE.seconds;
  return at + (at + CLASS_PACE.first / k) * Math.expm1(k * seconds);
}

export function pause(): void {
  turn += 1;
  playing.value = false;
}

async function play(): Promise<void> {
  await runSettled();
  const mine = ++turn;
  clearNotices("work");
  batch(() => ([playing.value, viewing.value] = [true, undefined]));
  let [due, then] = [0, performance.now()];
  await enqueue(async () => {
    const from = await ensure();
    due = (from.evaluations < settings.value.evaluations ? from : await restart()).evaluations + 1;
  });
  while (turn === mine) {
    await enqueue(async () => {
      const [from, now] = [run.value, performance.now()];
      if (turn !== mine || !isCurrent(from)) return;
      // A pace that the machine cannot keep must not build up a debt to be paid after slowing down.
      [due, then] = [paced(Math.min(due, from.evaluations + 1), (now - then) / 1000, from.brood), now];
      const reached = await advance(from, Math.floor(due), settings.value.speed === "max" ? 0 : 15);
      if (reached.evaluations >= settings.value.evaluations && turn === mine) pause();
    });
  }
}

export const togglePlay = (): void => (playing.value ? pause() : void play());

export function step(): void {
  pause();
  viewing.value = undefined;
  void enqueue(() => reach(({ evaluations, brood }) => (Math.floor(evaluations / brood) + 1) * brood));
}

export function reset(): void {
  pause();
  void enqueue(async () => void (await restart()));
}

/** Starts again from a rule that the user made. */
export const edit = (start: Rule): void => update({ start });

/** Changes the hold-out, and repeats the search as far as it had come, so that the download stays a trained rule. */
export function setHoldout(holdout: number): void {
  const reached = run.value?.evaluations ?? 0;
  update({ holdout });
  void enqueue(() => reach(() => reached));
}

/** Starts the run again whenever what it depends on changes. */
export function followSettings(): void {
  const isOverBudget = computed(() => (run.value?.evaluations ?? 0) > settings.value.evaluations);
  effect(() => {
    const wanted = [current(), evolveSpec.value, isOverBudget.value];
    untracked(() => {
      if (isCurrent(run.value) && !wanted[2]) return;
      pause();
      void enqueue(async () => void (await ensure()));
    });
  });
}
