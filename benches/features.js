// Times every feature through the page and through the command, on each shape of table.
import { throughCommand } from "./features-command.js";
import { throughPage } from "./features-page.js";
import { heading, megabytes, row, time, times } from "./measure.js";
import { passengers, SHAPES, table } from "./tables.js";

const MOST_GROWTH = 12;

const growth = (small, large) => (large / small > MOST_GROWTH ? `**${times(large / small)}**` : times(large / small));

/** `columns` maps each shape to its features' measures. With both shapes, it adds the growth from 100k to 1M rows. */
function report(title, columns, unit, written) {
  const [shapes, { "100k": small, "1M": large }] = [Object.keys(columns), columns];
  const measured = (column) => Object.keys(column).filter((name) => column[name][unit] !== undefined);
  const cell = (measures) => (measures?.[unit] === undefined ? "" : written(measures[unit]));
  heading(title, "Feature", ...shapes, ...(small && large ? ["1M / 100k"] : []));
  for (const name of new Set(Object.values(columns).flatMap(measured))) {
    const grown = small && large && (small[name] && large[name] ? growth(small[name][unit], large[name][unit]) : "");
    row(name, ...shapes.map((shape) => cell(columns[shape][name])), ...(small && large ? [grown] : []));
  }
}

export async function features(site, shapes) {
  const [page, command] = [{}, {}];
  for (const shape of shapes) {
    // The articles' models need Titanic's columns, so only the number of rows can vary for them.
    const tables = [table(SHAPES[shape]), Object.keys(SHAPES[shape]).length === 1 && passengers(SHAPES[shape].rows)];
    page[shape] = await throughPage(site, ...tables);
    command[shape] = throughCommand(...tables);
    console.error(`${shape} is done`);
  }
  report("Through the page", page, "seconds", time);
  const stalls = (column) =>
    Object.entries(column).flatMap(([name, { stall }]) => (stall ? `${name} ${stall} ms` : []));
  row("main-thread tasks over 50 ms", ...Object.values(page).map((column) => stalls(column).join(", ") || "none"));
  report("The page's memory", page, "bytes", megabytes);
  report("Drawing each chart", page, "drawing", time);
  report("Through the command", command, "seconds", time);
  report("The command's memory", command, "bytes", megabytes);
}
