// A canvas with its title, legend, tooltip, exports and the table behind it.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { settings } from "../state/settings";
import { t } from "../state/text";
import { DataTable } from "./DataTable";
import { lookOf, paintSoon, savePicture, valueAt } from "./painter";
import { css } from "./palette";
import type { Legend, Plot } from "./plots";

interface Props {
  title: string;
  /** A function, for a plot that depends on the room that it has. */
  plot: Plot | ((width: number) => Plot);
  height: number;
  /** Replaces the title on the page. */
  heading?: ComponentChildren;
  hidesLegend?: boolean;
  /** Called as the user presses or drags on the plot. */
  onPick?: (x: number, y: number) => void;
}

export const Key = ({ legend }: { legend: Legend }): VNode => (
  <ul class="legend">
    {legend.map(([name, colour]) => (
      <li>
        <i style={{ background: css(colour) }} />
        {name}
      </li>
    ))}
  </ul>
);

export function Chart({ title, plot: given, height: usual, heading, hidesLegend, onPick }: Props): VNode {
  const [canvas, area] = [useRef<HTMLCanvasElement>(null), useRef<ArrayLike<number>>([])];
  const [width, setWidth] = useState(0);
  const [pointer, setPointer] = useState<{ x: number; y: number; left: number; top: number }>();
  const [[showsTools, showsTable], setShows] = useState([false, false]);
  const plot = typeof given === "function" ? given(width) : given;
  const height = Math.round(usual * (settings.value.present ? 1.3 : 1));
  const look = lookOf(width, height);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) paintSoon(canvas.current, plot, look, (painted) => (area.current = painted));
  }, [given, width, height, look.paper, look.ratio]);

  const onPointer = ({ offsetX, offsetY, buttons, type, pointerId, pointerType }: PointerEvent): void => {
    const [left = 0, top = 0, right = 1, bottom = 1] = Array.from(area.current);
    const [x, y] = [
      valueAt(plot.x, (offsetX - left) / (right - left)),
      valueAt(plot.y, (bottom - offsetY) / (bottom - top)),
    ];
    setPointer(offsetX >= left && offsetY <= bottom ? { x, y, left: offsetX, top: offsetY } : undefined);
    if (type === "pointerdown" && onPick) canvas.current?.setPointerCapture(pointerId);
    // A finger that lands on a chart may be about to scroll the page, so it picks only once it moves sideways or lifts.
    if (pointerType === "touch" ? type !== "pointerdown" : buttons === 1) onPick?.(x, y);
  };
  const tip = pointer && plot.tell?.(pointer.x, pointer.y);

  return (
    <figure class="chart">
      <figcaption>
        <span class="chart-title">{heading ?? title}</span>
        <button
          class="more"
          aria-label={t("chart.tools", title)}
          aria-expanded={showsTools}
          onClick={() => setShows([!showsTools, false])}
        >
          ⋯
        </button>
      </figcaption>
      {showsTools && (
        <div class="row tools">
          <button aria-pressed={showsTable} onClick={() => setShows([true, !showsTable])}>
            {t("chart.table")}
          </button>
          {(["png", "svg"] as const).map((format) => (
            <button onClick={() => savePicture(title, plot, height, width, format)}>{format.toUpperCase()}</button>
          ))}
        </div>
      )}
      <div class="plot">
        <canvas
          ref={canvas}
          role="img"
          aria-label={title}
          class={onPick && "pickable"}
          style={{ height: `${height}px` }}
          onPointerMove={onPointer}
          onPointerDown={onPointer}
          onPointerUp={onPointer}
          onPointerLeave={() => setPointer(undefined)}
        />
        {pointer && tip && (
          <div
            class="tip"
            style={{
              top: `${pointer.top}px`,
              [pointer.left > width / 2 ? "right" : "left"]: `${Math.min(pointer.left, width - pointer.left) + 14}px`,
            }}
          >
            {tip}
          </div>
        )}
      </div>
      {plot.legend && !hidesLegend && <Key legend={plot.legend} />}
      {showsTable && <DataTable label={title} rows={plot.table()} />}
    </figure>
  );
}
