// Turns files and choices into a project. Changes are queued, and one that fails leaves everything as it was.
import { batch, signal } from "@preact/signals";
import { facts, fetchBytes, intakeModule } from "../engine/core";
import { LARGE_BYTES, reader, searcher, sizeTrainers, trainers } from "../engine/pool";
import { isMessage, newId, PURPOSES, type Stored, type Tables } from "../engine/protocol";
import { type Choices, type Code, type Message, type Purpose, purposeOf } from "../wasm/core";
import { type Action, clearNotices, complain, notify } from "./notices";
import { awaitedFile, current, type Project, project } from "./project";
import { SAMPLES, sampleUrl } from "./samples";
import { DEFAULTS, same, settings, update } from "./settings";
import { language, messageText, t } from "./text";

type Source = Pick<Project, "tables" | "choices" | "sample">;

/** How many changes are waiting or under way. */
export const loading = signal(0);
let queue = Promise.resolve();
/** The user's latest own tables, for when the list of tables or Back leads to them again. */
export const lastUpload = signal<Source | undefined>(undefined);
/** A file that could not be used alone, in case the one that it belongs with comes next. */
let early: Tables = {};

export async function projectSettled(): Promise<void> {
  while (loading.peek() > 0) await queue;
}

export function enqueue(work: () => Promise<void>): void {
  loading.value = loading.peek() + 1;
  queue = queue
    .then(work)
    .catch((error: unknown) => complain("files", error))
    .finally(() => (loading.value -= 1));
}

export const problem = (code: Code, file: string, ...values: string[]): Message => ({
  code,
  file,
  line: 0,
  column: "",
  values,
});

export async function openFile(file: Blob, name: string, purpose: Purpose): Promise<Tables> {
  if (file.size > facts.most_bytes) throw problem("FileTooLarge", name, String(facts.most_bytes >> 20));
  const module = await intakeModule().catch(() => Promise.reject(problem("CannotRead", name, t("files.offline"))));
  const [firstId = 0] = PURPOSES.map(newId);
  const found = await reader.call(
    "open",
    [module, file, name, PURPOSES.indexOf(purpose), firstId, language.peek()],
    {},
  );
  return Object.fromEntries(
    found.map(([at, inner, blob]) => [PURPOSES[at], { id: firstId + at, name: inner, blob }]),
  ) as Tables;
}

async function openSample(sample: string): Promise<Project["tables"]> {
  const open = async (purpose: Purpose): Promise<Stored | undefined> => {
    const [url, name] = [sampleUrl(sample, purpose), `${purpose}.csv`];
    if (!url) return undefined;
    const blob = new Blob([
      await fetchBytes(url).catch(() => Promise.reject(problem("CannotRead", name, t("files.offline")))),
    ]);
    // The first sample is known to be UTF-8, so the first visit does without the intake module.
    return sample === DEFAULTS.sample ? { id: newId(), name, blob } : (await openFile(blob, name, purpose))[purpose];
  };
  const [train, test] = await Promise.all([open("train"), open("test")]);
  if (!train) throw problem("EmptyFile", sample);
  return { train, test };
}

/** All that a project's data sets depend on. A test file counts only through the target and the id that it shows. */
const identityOf = ({ tables, choices, profile, data }: Project): unknown => [
  tables.train.id,
  choices,
  profile.id,
  profile.columns.map(({ role }) => role),
  Object.keys(data),
];

async function prepare(source: Source): Promise<Project> {
  // As a link would carry them: without the keys that are undefined, which the core does not take for absent.
  const [{ tables }, choices] = [source, JSON.parse(JSON.stringify(source.choices)) as Choices];
  const [prepared, blob] = await reader.call("prepare", [choices, "own"], { tables });
  const data: Project["data"] = { own: { id: newId(), name: "", blob } };
  for (const preset of prepared.profile.target.name.toLowerCase() === "survived"
    ? (["article-rule", "article-stack"] as const)
    : []) {
    const made = await reader
      .call("prepare", [choices, preset], { tables })
      .catch((error: unknown) => (isMessage(error) ? undefined : Promise.reject(error)));
    if (made) data[preset] = { id: newId(), name: "", blob: made[1] };
  }
  if (Math.max(tables.train.blob.size, project.peek()?.tables.train.blob.size ?? 0) > LARGE_BYTES) {
    for (const pool of [reader, searcher, trainers]) pool.release();
    // While the system takes a large memory back it stalls the whole process, so drawing waits until that is over.
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  const [made, before] = [{ ...prepared, ...source, choices, id: newId(), data }, project.peek()];
  return before && same(identityOf(before), identityOf(made)) ? { ...made, id: before.id, data: before.data } : made;
}

/** `keepsStart` is for a project that the link describes, whose hand-edited rule belongs to it. */
function commit(next: Project, keepsStart: boolean, followsLink = false): void {
  if (next.sample === undefined) lastUpload.value = sourceOf(next);
  sizeTrainers(next.data.own.blob.size);
  const leavesLesson = !keepsStart && next.tables.train !== project.peek()?.tables.train;
  batch(() => {
    project.value = next;
    const file = next.sample === undefined ? next.tables.train.name : undefined;
    if (!followsLink)
      update({
        sample: next.sample ?? DEFAULTS.sample,
        file,
        choices: next.choices,
        ...(!keepsStart && { start: undefined, threshold: 0.5 }),
        ...(leavesLesson && { lesson: undefined }),
      });
    clearNotices("download");
    const isNews = ({ code }: Message): boolean => next.sample === undefined || code !== "TargetGuessed";
    for (const notice of next.notices.filter(isNews).slice(0, 4)) notify("files", () => messageText(notice));
  });
}

/** The choices that would settle a problem, offered beside its message. */
async function remedies({ code }: Message, source: Source): Promise<Action[]> {
  const retry = (label: () => string, change: Choices): Action => ({
    label,
    run: () => enqueue(() => attempt({ ...source, choices: { ...source.choices, ...change } }, false)),
  });
  const { style } = source.choices;
  if (code === "AmbiguousDate")
    return (["day-first", "month-first"] as const).map((dates) =>
      retry(() => t(`style.${dates}`), { style: { ...style, dates } }),
    );
  if (code === "AmbiguousNumber")
    return (["point", "comma"] as const).map((decimal) =>
      retry(() => t(`style.${decimal}`), { style: { ...style, decimal } }),
    );
  if (
    !["Quantity", "OneClass", "TooManyClasses", "NoLabels"].includes(code) ||
    source.tables.train === project.peek()?.tables.train
  )
    return [];
  return (await reader.call("header", [], {})).map((target) => retry(() => target, { target }));
}

async function attempt(source: Source, keepsStart: boolean): Promise<void> {
  clearNotices("files");
  try {
    commit(await prepare(source), keepsStart);
  } catch (error) {
    complain("files", error, isMessage(error) ? await remedies(error, source) : []);
  }
}

/** A table that cannot be read matches nothing. Its problem is reported when it is prepared. */
const matches = (tables: Tables): Promise<boolean> => reader.call("testMatches", [], { tables }).catch(() => false);

async function withNewTrain(train: Stored, opened: Tables): Promise<void> {
  let { test, sample } = opened;
  for (const old of [early, current().tables]) {
    if (!test && old.test && (await matches({ train, test: old.test }))) {
      [test, sample] = [old.test, sample ?? old.sample];
    }
  }
  early = {};
  const isAwaited = awaitedFile.peek() !== undefined;
  const source = { tables: { train, test, sample }, choices: isAwaited ? settings.peek().choices : {} };
  // A test file that the user did not just choose must never stand in the way of the one that they did.
  const withOldTest = test && !opened.test ? await prepare(source).catch(() => undefined) : undefined;
  if (withOldTest) return commit(withOldTest, isAwaited);
  await attempt({ ...source, tables: { ...opened, train } }, isAwaited);
  if (current().tables.train !== train) early = { train };
}

/** Loads picked or dropped files. Without a purpose, their names say what they are for. */
export function loadFiles(files: File[], purpose?: Purpose): void {
  enqueue(async () => {
    clearNotices("files");
    const opened: Tables = {};
    const hasTrain = files.some(({ name }) => purposeOf(name) === "train");
    for (const file of files) {
      const stated = files.length === 1 ? purpose : undefined;
      Object.assign(
        opened,
        await openFile(
          file,
          file.name,
          stated ?? purposeOf(file.name) ?? (hasTrain || opened.train ? "test" : "train"),
        ),
      );
    }
    if (opened.train) return withNewTrain(opened.train, opened);
    // A target that could not be guessed from the training file alone shows as the column that its test file lacks.
    const pair = { train: early.train, test: opened.test };
    if (pair.train && pair.test && (await matches(pair))) return withNewTrain(pair.train, opened);
    const before = current();
    await attempt(
      {
        sample: before.sample,
        choices: before.choices,
        tables: { ...before.tables, ...(opened.test && { sample: undefined }), ...opened },
      },
      true,
    );
    early = current() === before ? opened : {};
  });
}

export function loadSample(sample: string): void {
  enqueue(async () => attempt({ sample, tables: await openSample(sample), choices: {} }, false));
}

export function loadLastUpload(): void {
  enqueue(() => attempt(lastUpload.peek() ?? sourceOf(current()), false));
}

export function removeTable(purpose: "test" | "sample"): void {
  enqueue(() =>
    attempt({ ...sourceOf(current()), tables: { ...current().tables, sample: undefined, [purpose]: undefined } }, true),
  );
}

const sourceOf = ({ tables, choices, sample }: Project): Source => ({ tables, choices, sample });

export function choose(change: (choices: Choices) => Choices): void {
  enqueue(() => attempt({ ...sourceOf(current()), choices: change(current().choices) }, false));
}

/** Loads what the settings describe, after a link or the Back button has changed them. */
export function syncProject(): void {
  enqueue(async () => {
    const [{ file, choices, sample: named }, before] = [settings.peek(), project.peek()];
    const own = lastUpload.peek()?.tables;
    const upload = file !== undefined && own?.train.name === file ? own : undefined;
    const isAwaiting = file !== undefined && !upload;
    if (isAwaiting && before) return;
    const sample = upload ? undefined : SAMPLES.includes(named) ? named : DEFAULTS.sample;
    const isLoaded = before && before.sample === sample && (!upload || before.tables === upload);
    if (isLoaded && same(before.choices, choices)) return;
    const tables = upload ?? (isLoaded ? before.tables : await openSample(sample ?? named));
    const wanted = await prepare({ sample, tables, choices: isAwaiting ? {} : choices }).catch(() => undefined);
    const isWhole = wanted !== undefined && (upload !== undefined || sample === named);
    commit(wanted ?? (await prepare({ sample, tables, choices: {} })), isWhole, isWhole);
    if (!isWhole) notify("link", () => t("link.damaged", wanted ? "sample" : "choices"));
  });
}
