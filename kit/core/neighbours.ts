// Finds the entities near a place without looking at them all, so that a crowd costs no more than its size.
import type { Point } from "./design";
import type { Entity } from "./entity";

const CELL = 96;
/** So few are quicker to look through than to sort into cells. */
const FEW = 24;
/** A box that covers more cells than this is not sorted into them. */
const MOST_CELLS = 100;
/** An entity is still found after it has moved this far. */
const DRIFT = 24;

/** It holds while the entities stay about where they are: make one for each pass over them. The list may grow. */
export class Neighbours {
  readonly #entities: readonly Entity[];
  /** Indices, by cell. Filled when first needed. */
  #cells: Map<number, number[]> | undefined;
  readonly #everywhere: number[] = [];
  #sorted = 0;

  constructor(entities: readonly Entity[]) {
    this.#entities = entities;
  }

  /** In their order, from the index `first` on: all whose hit boxes come within reach of the centre, and perhaps others. */
  near({ x, y }: Point, reachX: number, reachY: number, first = 0): readonly Entity[] {
    const entities = this.#entities;
    if (entities.length <= FEW || !isSmall(x, y, reachX, reachY)) return first === 0 ? entities : entities.slice(first);
    const cells = this.#catchUp();
    const found: number[] = [];
    const consider = (indices: readonly number[] | undefined): void => {
      for (const index of indices ?? []) {
        const other = index >= first ? entities[index] : undefined;
        if (other && Math.abs(other.x - x) <= reachX + other.hitWidth / 2 && Math.abs(other.y - y) <= reachY + other.hitHeight / 2) found.push(index);
      }
    };
    consider(this.#everywhere);
    eachCell(x, y, reachX + DRIFT, reachY + DRIFT, (cell) => consider(cells.get(cell)));
    return found.length === 0 ? [] : inOrder(entities, found);
  }

  #catchUp(): Map<number, number[]> {
    const cells = (this.#cells ??= new Map<number, number[]>());
    for (; this.#sorted < this.#entities.length; this.#sorted++) {
      const index = this.#sorted;
      const { x, y, hitWidth, hitHeight } = this.#entities[index] as Entity;
      if (!isSmall(x, y, hitWidth / 2, hitHeight / 2)) this.#everywhere.push(index);
      else eachCell(x, y, hitWidth / 2, hitHeight / 2, (cell) => cells.get(cell)?.push(index) ?? cells.set(cell, [index]));
    }
    return cells;
  }
}

/** False for NaN too, and for a place so far off that counting its cells would never end. */
function isSmall(x: number, y: number, reachX: number, reachY: number): boolean {
  return Math.abs(x) + Math.abs(y) < 2 ** 30 && ((2 * reachX) / CELL + 1) * ((2 * reachY) / CELL + 1) <= MOST_CELLS;
}

/** Cells far apart may share a number, which keeps it a small integer. */
function eachCell(x: number, y: number, reachX: number, reachY: number, visit: (cell: number) => unknown): void {
  for (let row = Math.floor((y - reachY) / CELL); row * CELL <= y + reachY; row++) {
    for (let column = Math.floor((x - reachX) / CELL); column * CELL <= x + reachX; column++) visit(((row & 0x3fff) << 14) | (column & 0x3fff));
  }
}

/** One that lies in several cells was found in each. */
function inOrder(entities: readonly Entity[], indices: readonly number[]): Entity[] {
  const ordered: Entity[] = [];
  let last = -1;
  for (const index of new Int32Array(indices).sort()) if (index !== last) ordered.push(entities[(last = index)] as Entity);
  return ordered;
}
