// A level's map while it is being painted.

export const EMPTY = ".";

export class Sketch {
  /** The map that it began from. */
  readonly base: string[];
  #cells: string[][];
  readonly #before: string[][][] = [];

  constructor(base: string[]) {
    this.base = base;
    this.#cells = padded(base);
  }

  get columns(): number {
    return this.#cells[0]?.length ?? 0;
  }

  get rows(): number {
    return this.#cells.length;
  }

  get map(): string[] {
    return this.#cells.map((row) => row.join(""));
  }

  get isChanged(): boolean {
    return String(this.#cells) !== String(padded(this.base)) || this.rows !== this.base.length;
  }

  get canUndo(): boolean {
    return this.#before.length > 0;
  }

  at(column: number, row: number): string | undefined {
    return this.#cells[row]?.[column];
  }

  /** What follows is undone as one. */
  beginStroke(): void {
    this.#before.push(structuredClone(this.#cells));
  }

  undo(): void {
    this.#cells = this.#before.pop() ?? this.#cells;
  }

  /** The marks in `replaces` are cleared from the rest of the map, as there is only one player. */
  paint(column: number, row: number, mark: string, replaces: string[]): void {
    if (this.at(column, row) === undefined) return;
    if (replaces.length > 0) this.#cells = this.#cells.map((cells) => cells.map((cell) => (replaces.includes(cell) ? EMPTY : cell)));
    this.#cells[row]?.splice(column, 1, mark);
  }

  /** Columns come and go on the right, and rows at the top, so that the ground stays at the bottom. */
  resize(columns: number, rows: number): void {
    this.beginStroke();
    const shift = this.rows - rows;
    this.#cells = Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => this.at(column, row + shift) ?? EMPTY));
  }
}

function padded(map: string[]): string[][] {
  const rows = map.map((row) => Array.from(row.replaceAll(" ", EMPTY)));
  const columns = Math.max(0, ...rows.map(({ length }) => length));
  return rows.map((row) => [...row, ...EMPTY.repeat(columns - row.length)]);
}
