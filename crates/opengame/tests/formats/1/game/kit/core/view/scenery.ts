// The backdrop and the tiles, drawn only where the camera looks.
import type Phaser from "phaser";
import { HEIGHT, TILE, WIDTH, type Box, type GameDesign, type Point } from "../design";
import type { Scenery } from "../manifest";
import { Random } from "../random";
import type { Terrain } from "../terrain";
import type { Pen } from "./pen";

/** Clockwise from north; the index is the neighbour's bit in a mask. */
const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]] as const;

/** A corner counts only when both of its sides do. */
function withoutLooseCorners(mask: number): number {
  const sides = mask & 0b0101_0101;
  return sides | (mask & (sides << 1) & ((sides >> 1) | (sides << 7)));
}

const SOILS = new Set<string | undefined>(["ground", "grass", "dirt", "sand"]);
const LIQUIDS = new Set<string | undefined>(["water", "lava"]);
/** East and west, in a mask. */
const SIDES = 0b0100_0100;
const GLOOM = [0xffffff, 0xf6f3f7, 0xe2dbe6, 0xd2c9da, 0xc8bed2];

/** In the order of a tileset's frames. */
const MASKS = Array.from({ length: 256 }, (_, mask) => mask).filter((mask) => withoutLooseCorners(mask) === mask);

export function drawBackdrop(pen: Pen, scenery: Scenery, view: GameDesign["view"], sight: Box): void {
  const zoom = WIDTH / sight.width;
  for (const { key, parallax, scale } of scenery.layers) {
    const first = pen.image(key, 0, 0);
    const size = view === "top" ? scale * zoom : scale;
    const [width, height] = [first.width * size, first.height * size];
    const startOf = (scroll: number, period: number): number => -((((scroll * zoom * parallax) % period) + period) % period);
    first.setVisible(false);
    for (let y = view === "side" ? HEIGHT - height : startOf(sight.y, height); y < HEIGHT; y += height) {
      for (let x = startOf(sight.x, width); x < WIDTH; x += width) pen.image(key, Math.round(x), Math.round(y)).setOrigin(0).setScale(size);
    }
  }
}

/** For a map in a frame: where its corner is drawn, and how many times its own size. */
export interface Placing extends Point {
  scale: number;
}

export function drawTerrain(pen: Pen, scenery: Scenery, design: GameDesign, terrain: Terrain, sight: Box, framed?: Placing): void {
  const placing = framed ?? { x: 0, y: 0, scale: 1 };
  const { view, materials, assets } = design;
  const put = (key: string, x: number, y: number, frame?: number, scale = 1): Phaser.GameObjects.Image =>
    pen.image(key, placing.x + x * placing.scale, placing.y + y * placing.scale, frame).setScale(scale * placing.scale);
  const tiles = tilesIn(scenery, design, terrain, sight, view === "side" || framed !== undefined);
  const putTile = ({ tileset, x, y, mask }: Tile, shift = 0): Phaser.GameObjects.Image => {
    const isLarge = placing.scale > 1 && `large:${tileset}` in assets.images;
    return put(isLarge ? `large:${tileset}` : tileset, x + shift * 0.7, y + shift, MASKS.indexOf(mask), isLarge ? 0.5 : 1);
  };

  if (view === "side") {
    for (const tile of tiles) {
      const { key, x, y, column, row, mask, isSolid } = tile;
      const isOpenGround = isSolid && SOILS.has(materials[key]) && row > 0 && terrain.get(...nearestCell(terrain, column, row - 1)) === null && (mask & SIDES) === SIDES;
      const decoration = isOpenGround ? decorationAt(scenery, tile, 0.3) : null;
      if (decoration) put(decoration.key, x + decoration.shift, y - TILE / 2 + 3).setOrigin(0.5, 1).setFlipX(decoration.shift < 0);
      const image = putTile(tile);
      if (isSolid) image.setTint(gloomAt(terrain, column, row), gloomAt(terrain, column + 1, row), gloomAt(terrain, column, row + 1), gloomAt(terrain, column + 1, row + 1));
    }
    return;
  }
  const isWall = ({ isSolid, key }: Tile): boolean => isSolid && !LIQUIDS.has(materials[key]);
  const walls = tiles.filter(isWall);
  for (const tile of tiles) if (!isWall(tile)) putTile(tile);
  const wouldShadeFrame = ({ column, row }: Tile): boolean => framed !== undefined && !terrain.contains(column + 1, row + 1);
  for (const tile of walls) if (tile.mask !== 255 && !wouldShadeFrame(tile)) putTile(tile, 9).setTint(0x000010).setAlpha(0.24);
  for (const tile of walls) putTile(tile);
  for (const tile of walls) {
    // On every other cell at most, so that none stand shoulder to shoulder, and not under the HUD.
    const hasRoom = materials[tile.key] === "wall" && tile.mask !== 255 && tile.row > (framed ? 0 : 1) && tile.row < terrain.rows - 1 && (tile.column + tile.row) % 2 === 0;
    const ornament = hasRoom ? decorationAt(scenery, tile, 0.5) : null;
    if (ornament) put(ornament.key, tile.x, tile.y + 5, undefined, 0.42).setOrigin(0.5, 1);
  }
}

interface Tile extends Point {
  key: string;
  tileset: string;
  column: number;
  row: number;
  mask: number;
  isSolid: boolean;
}

function tilesIn(scenery: Scenery, { view, materials }: GameDesign, terrain: Terrain, sight: Box, runsOn: boolean): Tile[] {
  const first = terrain.cellAt(sight.x - TILE, sight.y - TILE);
  const last = terrain.cellAt(sight.x + sight.width + TILE, sight.y + sight.height + TILE);
  const [firstColumn, lastColumn] = view === "side" ? [first.column, last.column] : [Math.max(0, first.column), Math.min(terrain.columns - 1, last.column)];
  const find = (column: number, row: number): string | null => (runsOn ? terrain.get(...nearestCell(terrain, column, row)) : terrain.get(column, row));
  const tiles: Tile[] = [];
  for (let row = Math.max(0, first.row); row <= Math.min(terrain.rows - 1, last.row); row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const key = find(column, row);
      const tileset = key === null ? undefined : scenery.tilesets[key];
      if (key === null || tileset === undefined) continue;
      const isSolid = terrain.collision(...nearestCell(terrain, column, row)) === "solid";
      const isSoil = view === "side" && isSolid && SOILS.has(materials[key]);
      // No grass grows under water or a wall.
      const joins = (dx: number, dy: number): boolean => {
        const other = find(column + dx, row + dy);
        return other === key || (isSoil && other !== null && terrain.collision(column + dx, row + dy) !== "one_way");
      };
      const mask = withoutLooseCorners(AROUND.reduce((bits, [dx, dy], bit) => (joins(dx, dy) ? bits | (1 << bit) : bits), 0));
      tiles.push({ key, tileset, column, row, mask, isSolid, ...terrain.centreOf(column, row) });
    }
  }
  return tiles;
}

/** Past the map's edge the last cell goes on, so ground that reaches the edge has no rim there. */
function nearestCell({ columns, rows }: Terrain, column: number, row: number): [column: number, row: number] {
  return [Math.min(columns - 1, Math.max(0, column)), Math.min(rows - 1, Math.max(0, row))];
}

/** The tint at a cell's upper left corner: ground darkens with depth. */
function gloomAt(terrain: Terrain, column: number, row: number): number {
  const isCovered = (depth: number): boolean => [column - 1, column].every((side) => terrain.collision(...nearestCell(terrain, side, row - depth - 1)) === "solid");
  let depth = 0;
  while (depth < GLOOM.length - 1 && isCovered(depth)) depth++;
  return GLOOM[depth] ?? 0xffffff;
}

function decorationAt({ decorations }: Scenery, { x, y }: Point, chance: number): { key: string; shift: number } | null {
  const random = new Random(x * 7919 + y);
  return decorations.length === 0 || random.next() > chance ? null : { key: random.pick(decorations), shift: random.int(-8, 8) };
}
