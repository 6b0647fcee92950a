// What the page and its workers say to each other.
import type { Desk, Message, Spec } from "../wasm/core";
import type { extras } from "./worker";

/** Bytes that outlive any worker. A blob is passed by reference, so sending one costs the main thread nothing. */
export interface Stored {
  id: number;
  name: string;
  blob: Blob;
}

export interface Tables {
  train?: Stored;
  test?: Stored;
  sample?: Stored;
}

/** What a worker must have at hand for a call. It loads only what it lacks, so any worker can be replaced at any time. */
export interface Needs {
  tables?: Tables;
  data?: Stored;
  lab?: Spec;
  models?: Stored[];
  threshold?: number;
}

export type Api = Omit<Desk, keyof typeof extras | symbol> & typeof extras;
export type Method = keyof Api;
export type Answer<M extends Method> = Awaited<ReturnType<Api[M]>>;

export type Request = { module: WebAssembly.Module; lock: string } | { method: Method; args: unknown[]; needs: Needs };
export type Reply =
  { alive: true } | { answer: unknown; memoryBytes: number } | { problem: Message } | { fault: string };

export const PURPOSES = ["train", "test", "sample"] as const;

let lastId = 0;
export const newId = (): number => ++lastId;

export const isMessage = (error: unknown): error is Message =>
  typeof error === "object" && error !== null && "code" in error && "values" in error;

/** The byte arrays in a value, or in its arrays, which are moved between threads instead of copied. */
export const buffersIn = (value: unknown): ArrayBuffer[] =>
  value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : Array.isArray(value) ? value.flatMap(buffersIn) : [];
