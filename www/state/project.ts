// The loaded tables, and the data sets made from them. A project never changes; a new one replaces it whole.
import { computed, signal } from "@preact/signals";
import type { Stored, Tables } from "../engine/protocol";
import type { Choices, ModelKind, Prepared, Preset } from "../wasm/core";
import { settings } from "./settings";

export interface Project extends Prepared {
  /** Stays the same for as long as the data sets do, and with it everything that was learned from them. */
  id: number;
  /** The bundled sample that the training table is, if it is one. */
  sample?: string;
  tables: Tables & { train: Stored };
  choices: Choices;
  /** The articles' data sets exist only for tables with Titanic's columns. */
  data: Partial<Record<Preset, Stored>> & { own: Stored };
}

export const project = signal<Project | undefined>(undefined);

/** For code that runs only once the page has started. */
export function current(): Project {
  if (!project.value) throw new Error("No table is loaded.");
  return project.value;
}

export const dataFor = ({ data }: Project, kind?: ModelKind): Stored | undefined =>
  kind === "article-rule" || kind === "article-stack" ? data[kind] : data.own;

export const classNames = (): string[] => current().profile.target.classes;

/** A class as a legend names it. A bare 0 or 1 says nothing without its column. */
export function className(at: number): string {
  const { name, classes } = current().profile.target;
  return /^(-?\d+|[a-z]|yes|no|true|false)$/i.test(classes[at] ?? "")
    ? `${name} = ${classes[at]}`
    : (classes[at] ?? "");
}

/** The file that the link was made with, while it is not the one loaded. */
export const awaitedFile = computed(() => {
  const { file } = settings.value;
  return project.value?.sample === undefined && project.value?.tables.train.name === file ? undefined : file;
});
