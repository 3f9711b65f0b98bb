import type { Point } from "../core/design";

export interface Cell {
  column: number;
  row: number;
}

const NEIGHBOURS = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;

/** A line through points, in pixels. */
export class Route {
  readonly length: number = 0;
  readonly #start: Point;
  readonly #legs: { from: Point; to: Point; begins: number; length: number }[] = [];

  constructor(points: readonly Point[]) {
    let from = (this.#start = points[0] ?? { x: 0, y: 0 });
    for (const to of points) {
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length > 0) this.#legs.push({ from, to, begins: this.length, length });
      this.length += length;
      from = to;
    }
  }

  at(distance: number): Point {
    // Bisects for the last leg that has begun.
    let [low, high] = [-1, this.#legs.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#legs[middle]?.begins ?? 0) <= distance) low = middle;
      else high = middle;
    }
    const leg = low < 0 ? undefined : this.#legs[low];
    if (!leg) return this.#start;
    const share = Math.min(1, (distance - leg.begins) / leg.length);
    return { x: leg.from.x + (leg.to.x - leg.from.x) * share, y: leg.from.y + (leg.to.y - leg.from.y) * share };
  }
}

/** @internal A name for a cell. */
export function keyOf({ column, row }: Cell): string {
  return `${column},${row}`;
}

/** @internal The cells of the shortest way, ends included; null if there is none. */
export function wayBetween(from: Cell, to: Cell, isRoad: (cell: Cell) => boolean): Cell[] | null {
  const seen = new Set([keyOf(from)]);
  const queue: Trail[] = [{ end: from }];
  for (const trail of queue) {
    const { end } = trail;
    if (keyOf(end) === keyOf(to)) return cellsAlong(trail);
    for (const [across, down] of NEIGHBOURS) {
      const next = { column: end.column + across, row: end.row + down };
      if (seen.has(keyOf(next)) || !isRoad(next)) continue;
      seen.add(keyOf(next));
      queue.push({ end: next, before: trail });
    }
  }
  return null;
}

interface Trail {
  end: Cell;
  before?: Trail;
}

function cellsAlong(trail: Trail): Cell[] {
  const cells: Cell[] = [];
  for (let part: Trail | undefined = trail; part; part = part.before) cells.push(part.end);
  return cells.toReversed();
}
