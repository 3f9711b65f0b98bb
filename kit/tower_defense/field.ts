// The map on screen: the camera that fits it, a button on each cell, and the marks that help with building.
import { HEIGHT, lookUp, TILE, WIDTH, type Box } from "../core/design";
import type { Button } from "../core/input/buttons";
import type { Pen } from "../core/view/pen";
import type { TowerDefenseLevel } from "./level";
import { keyOf, type Cell } from "./route";
import { reachAt } from "./rules";
import { Tower } from "./tower";

/** Between the HUD and the bar. */
const FIELD: Box = { x: 0, y: 60, width: WIDTH, height: 576 };
const MOST_ZOOM = 1.5;
const ARROW_SPACING = 2 * TILE;

export function frameField(level: TowerDefenseLevel): void {
  const { width, height } = level.terrain;
  const zoom = Math.min(MOST_ZOOM, FIELD.width / width, FIELD.height / height);
  const drop = (HEIGHT / 2 - FIELD.y - FIELD.height / 2) / zoom;
  level.cameraTarget = null;
  level.cameras.main.setZoom(zoom).centerOn(width / 2, height / 2 + drop).preRender();
}

export function cellsOf({ terrain: { columns, rows } }: TowerDefenseLevel): Cell[] {
  return Array.from({ length: columns * rows }, (_, index) => ({ column: index % columns, row: Math.floor(index / columns) }));
}

/** Always all of them, so that the keyboard's focus stays where it is. */
export function cellButtons(level: TowerDefenseLevel): Button[] {
  const { worldView, zoom } = level.cameras.main;
  return cellsOf(level).map((cell) => ({
    label: keyOf(cell),
    bare: true,
    x: (cell.column * TILE - worldView.x) * zoom,
    y: (cell.row * TILE - worldView.y) * zoom,
    width: TILE * zoom,
    height: TILE * zoom,
    onPress: () => level.onCell(cell),
  }));
}

export function drawField(pen: Pen, level: TowerDefenseLevel): void {
  const { columns, rows, width, height } = level.terrain;
  const line = { fill: pen.palette.ink, alpha: 0.05 };
  for (let column = 0; column <= columns; column++) pen.below.rect({ x: column * TILE - 0.5, y: 0, width: 1, height }, line);
  for (let row = 0; row <= rows; row++) pen.below.rect({ x: 0, y: row * TILE - 0.5, width, height: 1 }, line);
  drawArrows(pen.below, level);
  drawIntent(pen, level);
  const top = FIELD.y + FIELD.height;
  pen.screen.rect({ x: 0, y: top, width: WIDTH, height: HEIGHT - top }, { fill: pen.palette.ink });
}

/** The way that creeps will go, bright until the first has come. */
function drawArrows(pen: Pen, { routes, waves, elapsed }: TowerDefenseLevel): void {
  const alpha = waves.begun === 0 ? 0.8 : 0.3;
  for (const route of routes) {
    for (let remaining = ARROW_SPACING - ((elapsed * 40) % ARROW_SPACING) + 10; remaining < route.length; remaining += ARROW_SPACING) {
      const [tail, tip] = [route.at(route.length - remaining), route.at(route.length - remaining + 9)];
      const [x, y] = [tip.y - tail.y, tail.x - tip.x];
      pen.path([{ x: tail.x + x, y: tail.y + y }, tip, { x: tail.x - x, y: tail.y - y }], { stroke: "#ffffff", lineWidth: 4, alpha });
    }
  }
}

/** The range of what is selected, or of what a click would build. */
function drawIntent(pen: Pen, level: TowerDefenseLevel): void {
  const { selected, chosen, terrain } = level;
  const ring = (x: number, y: number, radius: number, color: string): void => {
    pen.below.circle(x, y, radius, { fill: color, alpha: 0.16 });
    pen.below.circle(x, y, radius, { stroke: color, lineWidth: 2, alpha: 0.8 });
  };
  if (selected) return ring(selected.x, selected.y, selected.find(Tower)?.reach || TILE * 0.6, "#ffffff");
  const { pointer } = level.controls;
  const cell = pointer && terrain.cellAt(pointer.x, pointer.y);
  if (!cell || !chosen || !level.canBuildAt(cell)) return;
  const { x, y } = terrain.centreOf(cell.column, cell.row);
  const options = level.optionsOf(chosen);
  ring(x, y, reachAt(options, 1), options.cost <= level.money ? "#ffffff" : "#ff5470");
  pen.sprite(lookUp(level.design.entities, chosen, "entity").sprite, x, y, { alpha: 0.55 });
}
