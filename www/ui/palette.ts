// The colours of charts. The series are Okabe and Ito's, which people with any common colour blindness can tell apart.
import { computed, signal } from "@preact/signals";
import { settings } from "../state/settings";
import type { Colour } from "../wasm/core";

const hex = (rgb: number): Colour => [rgb >> 16, (rgb >> 8) & 255, rgb & 255, 1];

const LIGHT = {
  paper: hex(0xffffff),
  ink: hex(0x4d5b6b),
  grid: hex(0xe6ebf0),
  strong: hex(0x17232f),
  accent: hex(0x0a66b7),
  contrast: hex(0xc85100),
};
const DARK = {
  paper: hex(0x18222d),
  ink: hex(0xa9b7c6),
  grid: hex(0x2b3947),
  strong: hex(0xeaf0f6),
  accent: hex(0x62b4f5),
  contrast: hex(0xffa45c),
};
const OTHERS = [0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x8a7f1c, 0x8b8f98].map(hex);

const query = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(query.matches);
query.addEventListener("change", () => (systemIsDark.value = query.matches));

export const palette = computed(() =>
  (settings.value.theme ?? (systemIsDark.value ? "dark" : "light")) === "dark" ? DARK : LIGHT,
);

export const fade = ([red, green, blue]: Colour, opacity: number): Colour => [red, green, blue, opacity];
export const css = ([red, green, blue, opacity]: Colour): string => `rgb(${red} ${green} ${blue} / ${opacity})`;

const ORANGE = hex(0xe69f00);
const nth = (colours: Colour[], at: number): Colour => colours[at % colours.length] ?? ORANGE;

export const seriesColour = (at: number): Colour => nth([palette.value.accent, ORANGE, ...OTHERS], at);
/** The second class, which is "yes" where there is one, gets the accent. */
export const classColour = (at: number): Colour => nth([ORANGE, palette.value.accent, ...OTHERS], at);
