import type { VNode } from "preact";
import { current } from "../state/project";
import { count, percent, t } from "../state/text";
import { DataTable } from "./DataTable";

export const missingText = (missing: number | undefined, rows: number): string =>
  missing === undefined ? "–" : `${count(missing)} (${percent(missing / rows)})`;

/** The first article's table: gaps per column, as a count and a percentage. */
export function MissingTable(): VNode {
  const { columns, rows, test_rows } = current().profile;
  const gappy = columns.filter(({ missing, test_missing = 0 }) => missing + test_missing > 0);
  if (gappy.length === 0) return <p class="hint">{t("data.noneMissing")}</p>;
  const header = [t("data.column"), t("data.trainMissing"), ...(test_rows ? [t("data.testMissing")] : [])];
  const body = gappy.map(({ name, missing, test_missing }) => [
    name,
    missingText(missing, rows),
    missingText(test_missing, test_rows ?? 1),
  ]);
  return <DataTable label={t("data.missingValues")} rows={[header, ...body]} />;
}
