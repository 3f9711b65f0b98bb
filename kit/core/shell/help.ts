// The game's controls, named for the device in use. It is made from the design, so it cannot name one that is not there.
import { HEIGHT, WIDTH, type Box } from "../design";
import { isArrow, nameOf } from "../input/layout";
import type { Session } from "../session";
import type { Pen } from "../view/pen";
import { drawKeycap } from "./widgets";

const [ROW_HEIGHT, PADDING] = [50, 12];
const SECONDS_A_ROW = 6;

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

function spanOf(row: readonly Entry[]): number {
  return row.reduce((sum, { width }) => sum + width, PADDING);
}

function rowsOf(session: Session, room: number): Entry[][] {
  const rows: Entry[][] = [];
  for (const entry of entriesOf(session)) {
    const row = rows.at(-1);
    if (row && spanOf(row) + entry.width < room) row.push(entry);
    else rows.push([entry]);
  }
  return rows;
}

function drawRow(pen: Pen, row: readonly Entry[], left: number, y: number, alpha: number): void {
  pen.panel({ x: left, y, width: spanOf(row), height: ROW_HEIGHT - 4 }, alpha);
  let x = left + 18;
  for (const { label, names, width } of row) {
    const end = x + width;
    for (const name of names) {
      drawKeycap(pen, name, { x, y: y + 7, width: capWidth(name), height: 28 });
      x += capWidth(name) + 4;
    }
    pen.textIn(label, { x: x + 4, y: y + 8, width: end - x - 12, height: 30 }, { size: 20, color: pen.palette.text, align: "left", outline: false });
    x = end;
  }
}

/** All of it, at the foot of the screen. */
export function drawHelp(pen: Pen, session: Session): void {
  const rows = rowsOf(session, WIDTH - 68);
  rows.forEach((row, index) => drawRow(pen, row, (WIDTH - spanOf(row)) / 2, HEIGHT - 12 - (rows.length - index) * ROW_HEIGHT, 0.85));
}

/** As play begins: a row at a time, in the HUD's free room, where it hides nothing. Gives the room to its right. */
export function drawReminder(pen: Pen, session: Session, room: Box, seconds: number): Box {
  const row = rowsOf(session, room.width)[Math.floor(seconds / SECONDS_A_ROW)];
  if (!row || spanOf(row) > room.width) return room;
  const right = room.x + room.width;
  const left = Math.min(right - spanOf(row), Math.max(room.x, (WIDTH - spanOf(row)) / 2));
  drawRow(pen, row, left, room.y, 1);
  return { ...room, x: left + spanOf(row) + PADDING, width: right - left - spanOf(row) - PADDING };
}
