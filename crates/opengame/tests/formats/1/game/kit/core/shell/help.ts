// The game's controls, named for the device in use. It is made from the design, so it cannot name one that is not there.
import { WIDTH } from "../design";
import { isArrow, nameOf } from "../input/layout";
import type { Session } from "../session";
import type { Pen } from "../view/pen";
import { drawKeycap } from "./widgets";

const ROW_HEIGHT = 50;

interface Entry {
  label: string;
  names: string[];
  width: number;
}

function widthOf(words: string, letter: number): number {
  return Array.from(words).reduce((sum, character) => sum + (character > "\u2e7f" ? 1.9 : 1) * letter, 0);
}

function capWidth(name: string): number {
  return isArrow(name) ? 30 : Math.max(30, widthOf(name, 10) + 14);
}

function entriesOf({ design, inputs, layout }: Session): Entry[] {
  const byLabel = new Map<string, string[]>();
  for (const { keys, label } of Object.values(design.controls)) {
    const name = keys[0] === undefined ? null : nameOf(keys[0], inputs.device, layout);
    if (name !== null) byLabel.set(label, [...new Set([...(byLabel.get(label) ?? []), name])]);
  }
  return Array.from(byLabel, ([label, names]) => {
    const width = names.reduce((sum, name) => sum + capWidth(name) + 4, 0) + widthOf(label, 10.5) + 34;
    return { label, names, width };
  });
}

/** `bottom` is where its last row ends. */
export function drawHelp(pen: Pen, session: Session, bottom: number): void {
  const rows: Entry[][] = [];
  const span = (row: readonly Entry[]): number => row.reduce((sum, { width }) => sum + width, 0);
  for (const entry of entriesOf(session)) {
    const row = rows.at(-1);
    if (row && span(row) + entry.width < WIDTH - 80) row.push(entry);
    else rows.push([entry]);
  }
  rows.forEach((row, index) => {
    const y = bottom - (rows.length - index) * ROW_HEIGHT;
    let x = (WIDTH - span(row)) / 2 + 10;
    pen.panel({ x: x - 18, y, width: span(row) + 12, height: ROW_HEIGHT - 4 }, 0.85);
    for (const { label, names, width } of row) {
      const end = x + width;
      for (const name of names) {
        drawKeycap(pen, name, { x, y: y + 7, width: capWidth(name), height: 28 });
        x += capWidth(name) + 4;
      }
      pen.textIn(label, { x: x + 4, y: y + 8, width: end - x - 12, height: 30 }, { size: 20, color: pen.palette.text, align: "left", outline: false });
      x = end;
    }
  });
}
