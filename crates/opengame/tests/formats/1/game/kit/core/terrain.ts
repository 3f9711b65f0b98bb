import { HEIGHT, lookUp, TILE, WIDTH, type Collision, type GameDesign, type LevelSpec, type Point, type TileKey } from "./design";

/** The level's tiles. A level with no map is one empty screen. */
export class Terrain {
  readonly columns: number;
  readonly rows: number;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Which edges of the map are walls. In the side view, only left and right at first. */
  readonly edges: { left: boolean; right: boolean; top: boolean; bottom: boolean };
  /** @internal Counts changes, so that views and paths know when to catch up. */
  version = 0;
  readonly #keys: (TileKey | null)[];
  readonly #collisions: Collision[];
  readonly #tiles: Readonly<Record<string, Collision>>;

  /** @internal */
  constructor(design: GameDesign, spec: LevelSpec) {
    const map = spec.map.map((row) => Array.from(row));
    const blank = map.length === 0;
    this.columns = blank ? Math.ceil(WIDTH / TILE) : Math.max(...map.map((row) => row.length));
    this.rows = blank ? HEIGHT / TILE : map.length;
    this.width = blank ? WIDTH : this.columns * TILE;
    this.height = this.rows * TILE;
    const closed = design.view !== "side";
    this.edges = { left: true, right: true, top: closed, bottom: closed };
    this.#tiles = design.tiles;
    this.#keys = Array<TileKey | null>(this.columns * this.rows).fill(null);
    this.#collisions = Array<Collision>(this.columns * this.rows).fill("none");
    map.forEach((marks, row) =>
      marks.forEach((mark, column) => {
        const key = mark === "." ? undefined : design.legend[mark];
        if (key !== undefined && key in design.tiles) this.set(column, row, key as TileKey);
      }),
    );
    this.version = 0;
  }

  get(column: number, row: number): TileKey | null {
    return this.contains(column, row) ? (this.#keys[row * this.columns + column] ?? null) : null;
  }

  set(column: number, row: number, tile: TileKey | null): void {
    if (!this.contains(column, row)) return;
    this.#keys[row * this.columns + column] = tile;
    this.#collisions[row * this.columns + column] = tile === null ? "none" : lookUp(this.#tiles, tile, "tile");
    this.version++;
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows;
  }

  collision(column: number, row: number): Collision {
    if (this.contains(column, row)) return this.#collisions[row * this.columns + column] ?? "none";
    const { left, right, top, bottom } = this.edges;
    const walled = (left && column < 0) || (right && column >= this.columns) || (top && row < 0) || (bottom && row >= this.rows);
    return walled ? "solid" : "none";
  }

  /** The cell that holds a world position. */
  cellAt(x: number, y: number): { column: number; row: number } {
    return { column: Math.floor(x / TILE), row: Math.floor(y / TILE) };
  }

  centreOf(column: number, row: number): Point {
    return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
  }

  /** Whether no solid tile lies on the straight line between two points. */
  clearLine(from: Point, to: Point): boolean {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (TILE / 3));
    for (let step = 1; step < steps; step++) {
      const { column, row } = this.cellAt(from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps);
      if (this.collision(column, row) === "solid") return false;
    }
    return true;
  }
}
