import { reset, step, togglePlay } from "../../state/evolution";
import { isHidden, settings, update, VIEWS } from "../../state/settings";

export const SHORTCUTS = [
  ["P", "evolve.play"],
  ["S", "evolve.step"],
  ["R", "evolve.reset"],
  ["1–4", "menu.views"],
  ["L", "menu.presenter"],
] as const;

export function onShortcut({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  const isTyping =
    target instanceof Element && target.closest("input:not([type=range], [type=checkbox]), select, textarea, dialog");
  if (ctrlKey || metaKey || altKey || isTyping) return;
  const view = VIEWS[Number(key) - 1];
  if (view && !isHidden("tabs")) update({ view });
  if (key.toLowerCase() === "l") update({ present: !settings.value.present });
  if (settings.value.view === "evolve")
    new Map([
      ["p", togglePlay],
      ["s", step],
      ["r", reset],
    ]).get(key.toLowerCase())?.();
}
