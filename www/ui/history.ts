// A run's improvements as words and as a table.
import { save } from "../state/download";
import { liveRun } from "../state/evolution";
import { short, signed, t } from "../state/text";
import { GENES, lineText, pointsText } from "./words";
import { type Rule, safeCsv } from "../wasm/core";

/** What differs between two rules, one change to an entry. */
export function changes(before: Rule, after: Rule): string[] {
  if ("article" in before && "article" in after) {
    const [old, now] = [before.article, after.article];
    return GENES.flatMap((gene, at) =>
      old[at] === now[at] ? [] : `${t(`gene.${gene}`)}: ${short(old[at] ?? 0, 4)} → ${short(now[at] ?? 0, 4)}`,
    );
  }
  if (!("scorecard" in before && "scorecard" in after)) return [];
  const [old, now] = [before.scorecard, after.scorecard].map(
    ({ lines }) => new Map(lines.map((line) => [`${line.class} ${lineText(line)}`, line])),
  );
  const found = { added: [] as string[], removed: [] as string[], repriced: [] as string[] };
  for (const [key, line] of old ?? []) if (!now?.has(key)) found.removed.push(t("change.removed", lineText(line)));
  for (const [key, line] of now ?? []) {
    const points = old?.get(key)?.points;
    if (points === undefined) found.added.push(t("change.added", lineText(line), pointsText(line)));
    else if (points !== line.points)
      found.repriced.push(`${lineText(line)}: ${signed(points)} → ${signed(line.points)}`);
  }
  const repriced = found.repriced.length > 1 ? [t("change.repriced", found.repriced.length)] : found.repriced;
  return [
    ...found.removed,
    ...found.added,
    ...repriced,
    ...(String(before.scorecard.base) === String(after.scorecard.base) ? [] : [t("change.base")]),
  ];
}

/** Every improvement, header first. The names are for programs, so they do not follow the language. */
export function historyRows(): string[][] {
  const { milestones = [], brood = 1, backdrop, spec } = liveRun.value ?? {};
  const header = [
    "evaluation",
    "generation",
    "fitness",
    "correct",
    "rows",
    "held_correct",
    "held_rows",
    ...(spec?.kind === "scorecard" ? ["base", "lines"] : ["class", "w", "age", "fare"]),
  ];
  const rows = milestones.map(({ evaluation, candidate: { rule, fitness }, scores }) => [
    ...[
      evaluation,
      Math.floor(evaluation / brood),
      fitness,
      scores.correct,
      backdrop?.rows,
      scores.held_correct,
      backdrop?.held_rows,
    ],
    ...("article" in rule
      ? rule.article
      : [
          rule.scorecard.base.join(" "),
          rule.scorecard.lines.map((line) => `${lineText(line)}: ${pointsText(line)}`).join(" | "),
        ]),
  ]);
  return [header, ...rows.map((row) => row.map(String))];
}

export const saveHistory = (): void => save("history.csv", safeCsv(historyRows()), "text/csv");
