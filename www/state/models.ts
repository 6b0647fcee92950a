// Trains models on the pool, and remembers the latest ones.
import { signal } from "@preact/signals";
import { LARGE_BYTES, reader, searcher, trainers } from "../engine/pool";
import { newId, type Stored } from "../engine/protocol";
import { plan, type Spec, type StackReport } from "../wasm/core";
import { current, dataFor } from "./project";
import { stackSpec } from "./specs";
import { Task } from "./task";

const MOST_KEPT = { models: 24, bytes: 300e6 };

export interface Trained {
  model: Stored;
  report?: StackReport;
}

let kept = { project: 0, models: new Map<string, Trained>() };

function remember(key: string, trained: Trained): void {
  const { models } = kept;
  models.delete(key);
  const bytes = (): number =>
    [...models.values()].reduce((sum, { model }) => sum + model.blob.size, trained.model.blob.size);
  for (const old of models.keys()) if (models.size >= MOST_KEPT.models || bytes() > MOST_KEPT.bytes) models.delete(old);
  models.set(key, trained);
}

/** On a large table, frees what the other workers hold before the trainers take their share. */
export function makeRoom(): void {
  if (current().data.own.blob.size > LARGE_BYTES) for (const pool of [reader, searcher]) pool.release();
}

/** Runs every job of a model. `onJobs` hears which have ended: once at the start, and then after each. */
export async function train(
  spec: Spec,
  signal: AbortSignal,
  onJobs?: (ended: number[], jobs: number) => void,
): Promise<Trained> {
  const [project, key] = [current(), JSON.stringify(spec)];
  const [learners, folds] = plan(spec, project.profile.rows);
  const [needs, jobs] = [{ data: dataFor(project, spec.kind) }, Math.max(1, learners.length * folds)];
  const ended: number[] = [];
  onJobs?.([], jobs);
  if (jobs > 1) makeRoom();
  const runJob = async (_: unknown, job: number): Promise<Uint8Array> => {
    const part = await trainers.call("runJob", [spec, job], needs, { signal, urgent: jobs === 1 });
    ended.push(job);
    onJobs?.([...ended], jobs);
    return part;
  };
  const [parts, id] = [await Promise.all(Array.from({ length: jobs }, runJob)), newId()];
  const [report, blob] = await trainers.call("assemble", [id, spec, parts], needs, { signal, urgent: true });
  const trained = { model: { id, name: "", blob }, report };
  if (project.id === current().id) {
    if (kept.project !== project.id) kept = { project: project.id, models: new Map() };
    remember(key, trained);
  }
  return trained;
}

export const alreadyTrained = (spec: Spec): Trained | undefined =>
  kept.project === current().id ? kept.models.get(JSON.stringify(spec)) : undefined;

/** The learner × fold jobs that the stack under way has finished. */
export const finishedJobs = signal<number[]>([]);

export const stackTask = new Task<Trained>(
  () => stackSpec.value,
  async ({ signal, progress, publish }) => {
    const onJobs = (ended: number[], jobs: number): void => {
      finishedJobs.value = ended;
      progress(ended.length, jobs);
    };
    publish(await train(stackSpec.value, signal, onJobs));
  },
);
