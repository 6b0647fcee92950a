// Problems and notices on show. Their text is a function, so that it follows the language.
import { signal } from "@preact/signals";
import { Cancelled } from "../engine/pool";
import { isMessage, newId } from "../engine/protocol";
import { messageText, t } from "./text";

/** A new action on a topic clears that topic's old notices. */
export type Topic = "link" | "files" | "work" | "download";

export interface Action {
  label: () => string;
  run: () => void;
}

export interface Notice {
  id: number;
  topic: Topic;
  isProblem: boolean;
  text: () => string;
  actions: Action[];
}

export const notices = signal<Notice[]>([]);

export function notify(topic: Topic, text: () => string, actions: Action[] = [], isProblem = false): void {
  notices.value = [
    ...notices
      .peek()
      .filter((old) => old.text() !== text())
      .slice(-5),
    { id: newId(), topic, isProblem, text, actions },
  ];
}

export function clearNotices(which: Topic | number): void {
  const kept = notices.peek().filter(({ id, topic }) => id !== which && topic !== which);
  if (kept.length < notices.peek().length) notices.value = kept;
}

const errorText = (error: unknown): string => (isMessage(error) ? messageText(error) : t("app.fault"));

export function complain(topic: Topic, error: unknown, actions: Action[] = []): void {
  if (!(error instanceof Cancelled)) notify(topic, () => errorText(error), actions, true);
}
