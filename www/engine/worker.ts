// A worker: one instance of the core, answering one call at a time.
import { type Choices, Desk, initSync, type ModelKind, type Preset, type Spec } from "../wasm/core";
import type { Detail, Message, Prepared, Progress, Sentence, StackReport, Standing } from "../wasm/core";
import { initSync as initIntake, intake } from "../wasm/intake";
import { buffersIn, isMessage, type Needs, PURPOSES, type Reply, type Request } from "./protocol";

/** A slice of a run is kept this short, so that Pause acts at once and the charts move. */
const SLICE_MS = 12;

let desk: Desk;
let memory: WebAssembly.Memory;
/** What the desk holds now. An entry is cleared while it changes, in case the change fails. */
const held: { tables: (number | undefined)[]; models: number[]; data?: number; lab?: string; run?: string } = {
  tables: [],
  models: [],
};
let spent = 0;
/** The text of files just opened, so that reading them need not go through their blobs. */
const fresh = new Map<number, Uint8Array>();

const bytesOf = async (blob: Blob): Promise<Uint8Array<ArrayBuffer>> => new Uint8Array(await blob.arrayBuffer());
const asBlob = <T>([value, bytes]: [T, Uint8Array<ArrayBuffer>]): [T, Blob] => [value, new Blob([bytes])];

async function provide({ tables, data, lab, models, threshold }: Needs): Promise<void> {
  for (const [at, purpose] of PURPOSES.entries()) {
    const table = tables?.[purpose];
    if (!tables || held.tables[at] === table?.id) continue;
    held.tables[at] = undefined;
    desk.setTable(at, table?.name ?? "", table && (fresh.get(table.id) ?? (await bytesOf(table.blob))));
    fresh.delete(table?.id ?? 0);
    held.tables[at] = table?.id;
  }
  if (data && held.data !== data.id) {
    held.data = held.lab = held.run = undefined;
    desk.setData(await bytesOf(data.blob));
    held.data = data.id;
  }
  const division = lab && JSON.stringify([lab.kind, lab.holdout, lab.holdout && lab.seed]);
  if (lab && held.lab !== division) {
    held.lab = held.run = undefined;
    desk.setLab(lab);
    held.lab = division;
  }
  held.models = held.models.filter((id) => models?.some((model) => model.id === id));
  desk.keepModels(held.models);
  for (const { id, blob } of models?.filter(({ id }) => !held.models.includes(id)) ?? []) {
    desk.addModel(id, await bytesOf(blob));
    held.models.push(id);
  }
  if (threshold !== undefined) desk.setThreshold(threshold);
}

/** Calls that add to the desk's own, or that replace one to take or give a blob. */
export const extras = {
  /** Tables get the ids `firstId` plus their purpose's position. The blobs are copies, safe from changes on disk. */
  async open(
    module: WebAssembly.Module,
    file: Blob,
    name: string,
    purpose: number,
    firstId: number,
    language: string,
  ): Promise<[number, string, Blob][]> {
    initIntake({ module });
    const bytes = await bytesOf(file);
    return intake(name, bytes, purpose, language).map(([at, inner, text = bytes]) => {
      fresh.set(firstId + at, text);
      return [at, inner, new Blob([text])];
    });
  },

  prepare(choices: Choices, preset: Preset): [Prepared, Blob] {
    fresh.clear();
    held.data = held.lab = held.run = undefined;
    return asBlob([desk.prepare(choices, preset), desk.takeData() as Uint8Array<ArrayBuffer>]);
  },

  /** Takes a run to `from` evaluations, replaying it if this worker is new, and then toward `until` for one slice. */
  async run(spec: Spec, [from, until]: [number, number], known: [number, number], waitMs: number): Promise<Progress> {
    // The wait is here because a background tab slows the page's timers, and not a worker's.
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
    if (held.run !== JSON.stringify(spec) || spent > from) {
      held.run = undefined;
      desk.start(spec);
      [held.run, spent] = [JSON.stringify(spec), 0];
    }
    spent = desk.advance(from - spent);
    const deadline = performance.now() + SLICE_MS;
    for (let batch = 1; spent < until && performance.now() < deadline; batch += 1 + (batch >> 1)) {
      spent = desk.advance(Math.min(batch, until - spent));
    }
    return desk.progress(...known);
  },

  assemble(id: number, spec: Spec, parts: Uint8Array[]): [StackReport | undefined, Blob] {
    const assembled = desk.assemble(id, spec, parts);
    held.models.push(id);
    return asBlob(assembled);
  },

  /** The core has no clock, so a job is timed here, in seconds. */
  compareJob(spec: Spec, fold: number): [number, Uint8Array] {
    const [started, stated] = [performance.now(), desk.compareJob(spec, fold)];
    return [(performance.now() - started) / 1000, stated];
  },

  submission: (...args: Parameters<Desk["submission"]>): [Message[], Blob] => asBlob(desk.submission(...args)),
  saveModel: (id: number): Blob => new Blob([desk.saveModel(id)]),
  openModel: async (name: string, file: Blob): Promise<[[ModelKind, number], Blob]> =>
    asBlob(Desk.openModel(name, await bytesOf(file))),
  standing: (spec: Spec, folds: Uint8Array[]): [Standing, Blob] => asBlob(desk.standing(spec, folds)),
  verdict: async (kinds: ModelKind[], stated: Blob[]): Promise<Sentence[]> =>
    desk.verdict(kinds, await Promise.all(stated.map(bytesOf))),
  detail: async (stated: Blob, threshold: number, rows: number): Promise<Detail> =>
    desk.detail(await bytesOf(stated), threshold, rows),
};

const reply = (message: Reply): void =>
  postMessage(message, { transfer: "answer" in message ? buffersIn(message.answer) : [] });

async function handle(request: Request): Promise<void> {
  if ("module" in request) {
    ({ memory } = initSync({ module: request.module }));
    desk = new Desk();
    // The lock is held for life. No event tells the page that a worker was killed, but a released lock does.
    const hold = (): Promise<never> => new Promise(() => reply({ alive: true }));
    if ("locks" in navigator) navigator.locks.request(request.lock, hold).catch(() => undefined);
    return;
  }
  await provide(request.needs);
  const owner = (request.method in extras ? extras : desk) as unknown as Record<
    string,
    (...args: unknown[]) => unknown
  >;
  reply({ answer: await owner[request.method]?.(...request.args), memoryBytes: memory.buffer.byteLength });
}

onmessage = ({ data }: MessageEvent<Request>): void => {
  handle(data).catch((error: unknown) => reply(isMessage(error) ? { problem: error } : { fault: String(error) }));
};
