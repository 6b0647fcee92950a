import type { VNode } from "preact";
import { classNames } from "../state/project";
import type { Line } from "../wasm/core";
import { classColour, css } from "./palette";
import { lineText, pointsText } from "./words";

/** One line of a scorecard, marked with the colour of the class that it favours. */
export function LineRow({ line, text = lineText(line), isOff }: { line: Line; text?: string; isOff?: boolean }): VNode {
  const favoured = classNames().length === 2 ? Number(line.points > 0) : line.class;
  return (
    <li class={isOff ? "off" : undefined} style={{ borderColor: css(classColour(favoured)) }}>
      <span>{text}</span>
      <b>{pointsText(line)}</b>
    </li>
  );
}
