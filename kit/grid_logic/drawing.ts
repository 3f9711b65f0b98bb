import { lookUp, TILE, type Box } from "../core/design";
import type { BaseLevel } from "../core/level";
import { Random } from "../core/random";
import { inset, type Pen } from "../core/view/pen";
import { drawTerrain } from "../core/view/scenery";
import type { Pose } from "./animation";
import type { Board, Cell } from "./board";

const FRAME = 12;

export function drawBoard(pen: Pen, { design, spec }: BaseLevel, board: Board): void {
  const { box, size, terrain } = board;
  pen.panel(inset(box, -FRAME), 1);
  pen.rect(inset(box, -3), { fill: pen.palette.ink, radius: 8 });
  // Walls are rounded, so there is floor under them too.
  for (let cell = 0; cell < board.columns * board.rows; cell++) {
    const kind = ((board.column(cell) + board.row(cell)) % 2) + 2 * new Random(cell * 7919).pick([0, 0, 0, 1, 2]);
    const [key, { x, y }] = [`floor:${spec.setting}:cell${kind}`, board.centre(cell)];
    if (key in design.assets.images) pen.image(key, x, y).setDisplaySize(size, size);
    else pen.rect(board.boxOf(cell), { fill: pen.palette.text, alpha: kind % 2 === 0 ? 0.25 : 0.22 });
  }
  const scenery = lookUp(design.assets.sceneries, spec.setting, "scenery");
  const whole = { x: 0, y: 0, width: terrain.width, height: terrain.height };
  drawTerrain(pen, scenery, { ...design, view: "top" }, terrain, whole, { ...box, scale: size / TILE });
}

export function drawPieces(pen: Pen, board: Board, poses: readonly Pose[]): void {
  const shown = poses.flatMap((pose) => {
    // What falls in from above the board fades in at its edge.
    const alpha = pose.piece.drop ? Math.min(1, (2 * (pose.y - board.box.y)) / board.size) : 1;
    const side = board.size * (pose.piece.size ?? 0.86) * pose.scale;
    return alpha > 0 ? [{ ...pose, alpha, box: { x: pose.x - side / 2, y: pose.y - side / 2, width: side, height: side } }] : [];
  });
  // Shapes go first, all together: a change between shapes and pictures costs a draw call.
  for (const { piece, box, alpha } of shown) {
    if (piece.fill) pen.rect(box, { fill: piece.fill, radius: box.width * 0.2, alpha });
    if (piece.alive) pen.rect(strip(box, 0.86, 0.16), { fill: "#000000", alpha: 0.25, radius: box.width });
  }
  for (const { piece, box, alpha, facesLeft, x, y, scale } of shown) {
    if (piece.sprite) pen.spriteIn(piece.sprite, inset(box, piece.fill ? box.width * 0.1 : 0), { alpha, flipX: piece.alive && facesLeft });
    const words = String(piece.text ?? "");
    if (words && scale > 0.5) pen.text(words, x, y, { size: board.size * Math.min(0.5, 1.15 / words.length), alpha });
  }
  for (const { piece, box } of shown) if (piece.health !== undefined && piece.health < 1) pen.bar(strip(box, -0.08, 0.18), piece.health, "#ff5470");
}

export function drawCursor(pen: Pen, board: Board, cell: Cell): void {
  const [box, radius] = [inset(board.boxOf(cell), 1), board.size * 0.2];
  pen.rect(box, { stroke: pen.palette.ink, lineWidth: 8, radius });
  pen.rect(box, { stroke: "#ffffff", lineWidth: 4, radius });
}

/** Across the middle of a box; `top` and `thickness` are shares of its height. */
function strip({ x, y, width, height }: Box, top: number, thickness: number): Box {
  return { x: x + width * 0.12, y: y + height * top, width: width * 0.76, height: height * thickness };
}
