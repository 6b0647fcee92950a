// A table that scrolls, and shows a page at a time when it is too large to lay out at once.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { count, t } from "../state/text";

const MOST_CELLS = 360;
const MOST_COLUMNS = 20;

/** A page of the items, and buttons to turn it if there are more. */
export function usePage<T>(items: T[], size: number, what: "page.rows" | "page.columns"): [T[], VNode | null] {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const pager = (
    <div class="row pager">
      <button disabled={page === 0} onClick={() => setPage(page - 1)}>
        {t("page.previous")}
      </button>
      <span>
        {t(what, count(page * size + 1), count(Math.min((page + 1) * size, items.length)), count(items.length))}
      </span>
      <button disabled={page === last} onClick={() => setPage(page + 1)}>
        {t("page.next")}
      </button>
    </div>
  );
  return [items.slice(page * size, (page + 1) * size), last > 0 ? pager : null];
}

/** The first row is the header, and the first cell of each other row names it. */
export function DataTable({
  label,
  rows: [header = [], ...body],
  kind = "",
}: {
  label: string;
  rows: ComponentChildren[][];
  kind?: string;
}): VNode {
  const [columns, columnPager] = usePage([...header.keys()].slice(1), MOST_COLUMNS, "page.columns");
  const [rows, rowPager] = usePage(body, Math.floor(MOST_CELLS / (columns.length + 1)), "page.rows");
  return (
    <>
      <div class={`scroll ${kind}`} tabIndex={0} role="group" aria-label={label}>
        <table>
          <thead>
            <tr>
              {[0, ...columns].map((at) => (
                <th scope="col">{header[at]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>
                {row[0] === "" ? <td /> : <th scope="row">{row[0]}</th>}
                {columns.map((at) => (
                  <td>{row[at]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rowPager}
      {columnPager}
    </>
  );
}
