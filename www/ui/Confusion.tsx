import type { VNode } from "preact";
import { className } from "../state/project";
import { count, t } from "../state/text";
import { DataTable } from "./DataTable";

/** `counts` are by true class, then by predicted class. */
export function Confusion({ counts }: { counts: number[][] }): VNode {
  const header = [t("confusion.corner"), ...counts.map((_, at) => className(at))];
  const cell = (rows: number, isRight: boolean): VNode => (
    <span class={isRight ? "right" : "wrong"}>{count(rows)}</span>
  );
  return (
    <DataTable
      label={t("confusion.title")}
      kind="confusion"
      rows={[
        header,
        ...counts.map((row, truth) => [className(truth), ...row.map((rows, at) => cell(rows, at === truth))]),
      ]}
    />
  );
}
