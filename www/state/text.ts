// The page's words. Both catalogues must have the same keys, and every key used must exist, or the build fails.
import { computed } from "@preact/signals";
import english from "../../src/message/en.json";
import japanese from "../../src/message/ja.json";
import type { Message, ModelKind } from "../wasm/core";
import { settings } from "./settings";

export type Key = keyof (typeof english & typeof japanese);
const CATALOGUES: Record<"en" | "ja", Record<Key, string>> = { en: english, ja: japanese };

const preferred = navigator.languages.find((tag) => /^(en|ja)\b/.test(tag))?.startsWith("ja") ? "ja" : "en";
export const language = computed(() => settings.value.lang ?? preferred);

type Value = string | number;

function fill(key: Key, values: Record<string, Value | undefined>): string {
  return CATALOGUES[language.value][key].replace(/\{(\w+)\}/g, (_, name: string) => String(values[name] ?? ""));
}

export const t = (key: Key, ...values: Value[]): string => fill(key, Object.fromEntries(values.entries()));

export const messageText = ({ code, file, line, column, values }: Message): string =>
  fill(`message.${code}`, { file, line, column, ...Object.fromEntries(values.entries()) });

export const modelName = (kind: ModelKind): string => t(`model.${kind}`);

export const fixed = (value: number | undefined, digits: number): string =>
  value !== undefined && Number.isFinite(value) ? value.toFixed(digits) : "–";
export const percent = (share: number): string => (Number.isFinite(share) ? `${(100 * share).toFixed(1)}%` : "–");
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
/** Without the noise in the last digits of a float. */
export const short = (value: number, digits = 6): string => String(Number(value.toPrecision(digits)));
export const signed = (value: number): string => (value < 0 ? `−${short(-value)}` : `+${short(value)}`);
export const day = (days: number): string =>
  new Date(Math.max(-7e5, Math.min(days, 29e5)) * 864e5).toISOString().slice(0, 10);
