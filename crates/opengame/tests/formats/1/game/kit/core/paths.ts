// Distances through a level, for enemies that find their way and for the playtester's sense of progress.
import { TILE, type LevelSpec, type Point } from "./design";
import type { Terrain } from "./terrain";

const UNREACHED = 0xffff;
const NEIGHBOURS = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;
const MOST_FIELDS_KEPT = 2048;

/** Fields of maps that nothing has changed hold for every attempt at the level. */
const pristineFields = new WeakMap<LevelSpec, Map<number, Uint16Array>>();

export class Paths {
  readonly #terrain: Terrain;
  #fields: Map<number, Uint16Array>;
  #version = 0;

  /** @internal */
  constructor(terrain: Terrain, spec: LevelSpec) {
    this.#terrain = terrain;
    this.#fields = pristineFields.get(spec) ?? new Map();
    pristineFields.set(spec, this.#fields);
  }

  /** In cells, around solid tiles; Infinity if walled off. */
  distance(from: Point, to: Point): number {
    const steps = this.#fieldTo(to)[this.#indexOf(from)] ?? UNREACHED;
    return steps === UNREACHED ? Infinity : steps;
  }

  /** The centre of the next cell on the shortest way; null if there is none. */
  next(from: Point, to: Point): Point | null {
    const terrain = this.#terrain;
    const field = this.#fieldTo(to);
    const { column, row } = terrain.cellAt(from.x, from.y);
    const here = field[this.#indexOf(from)] ?? UNREACHED;
    const step = NEIGHBOURS.find(
      ([dx, dy]) => terrain.contains(column + dx, row + dy) && (field[(row + dy) * terrain.columns + column + dx] ?? UNREACHED) < here,
    );
    return step ? terrain.centreOf(column + step[0], row + step[1]) : null;
  }

  #indexOf({ x, y }: Point): number {
    const { columns, rows } = this.#terrain;
    const within = (pixels: number, cells: number): number => Math.min(cells - 1, Math.max(0, Math.floor(pixels / TILE) || 0));
    return within(y, rows) * columns + within(x, columns);
  }

  #fieldTo(target: Point): Uint16Array {
    if (this.#version !== this.#terrain.version) [this.#version, this.#fields] = [this.#terrain.version, new Map()];
    if (this.#fields.size > MOST_FIELDS_KEPT) this.#fields.clear();
    const start = this.#indexOf(target);
    const field = this.#fields.get(start) ?? this.#flood(start);
    this.#fields.set(start, field);
    return field;
  }

  #flood(start: number): Uint16Array {
    const terrain = this.#terrain;
    const field = new Uint16Array(terrain.columns * terrain.rows).fill(UNREACHED);
    field[start] = 0;
    const queue = [start];
    for (const index of queue) {
      for (const [dx, dy] of NEIGHBOURS) {
        const column = (index % terrain.columns) + dx;
        const row = Math.floor(index / terrain.columns) + dy;
        const next = row * terrain.columns + column;
        if (!terrain.contains(column, row) || field[next] !== UNREACHED || terrain.collision(column, row) === "solid") continue;
        field[next] = (field[index] ?? 0) + 1;
        queue.push(next);
      }
    }
    return field;
  }
}
