// Questions about the free space of a map.
import { TILE, type Point } from "../core/design";
import type { Entity } from "../core/entity";
import { Neighbours } from "../core/neighbours";
import type { Terrain } from "../core/terrain";

const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;

export function cellIndex(terrain: Terrain, { x, y }: Point): number {
  return Math.floor(y / TILE) * terrain.columns + Math.floor(x / TILE);
}

export function centreOfCell(terrain: Terrain, cell: number): Point {
  return terrain.centreOf(cell % terrain.columns, Math.floor(cell / terrain.columns));
}

/** Each cell that can be walked to, nearest first, with the cell that it is reached from. */
export function* flood(terrain: Terrain, start: number, barred: ReadonlySet<number>): Generator<[cell: number, from: number]> {
  const reached = new Map([[start, start]]);
  for (const [cell, from] of reached) {
    yield [cell, from];
    for (const [dx, dy] of SIDES) {
      const [column, row] = [(cell % terrain.columns) + dx, Math.floor(cell / terrain.columns) + dy];
      const next = row * terrain.columns + column;
      if (reached.has(next) || barred.has(next) || !terrain.contains(column, row)) continue;
      if (terrain.collision(column, row) !== "solid") reached.set(next, cell);
    }
  }
}

/** Whether a hit box of this size, centred there, is clear of solid tiles. */
export function fits(terrain: Terrain, { hitWidth, hitHeight }: Pick<Entity, "hitWidth" | "hitHeight">, x: number, y: number): boolean {
  const [reachX, reachY] = [hitWidth / 2 - 0.1, hitHeight / 2 - 0.1];
  for (let row = Math.floor((y - reachY) / TILE); row * TILE < y + reachY; row++) {
    for (let column = Math.floor((x - reachX) / TILE); column * TILE < x + reachX; column++) {
      if (terrain.collision(column, row) === "solid") return false;
    }
  }
  return true;
}

/** Whether it could go there in a straight line without brushing a wall. */
export function hasClearRun(entity: Entity, to: Point): boolean {
  const steps = Math.ceil(entity.distanceTo(to) / 12);
  for (let step = 1; step < steps; step++) {
    const share = step / steps;
    if (!fits(entity.level.terrain, entity, entity.x + (to.x - entity.x) * share, entity.y + (to.y - entity.y) * share)) return false;
  }
  return true;
}

/** Chasers all take the shortest way, and would end up as one picture. */
export function spreadOut(crowd: readonly Entity[], pixels: number): void {
  const neighbours = new Neighbours(crowd);
  crowd.forEach((one, index) => {
    for (const other of neighbours.near(one, one.hitWidth / 2, one.hitHeight / 2, index + 1)) {
      if (!one.touches(other)) continue;
      const distance = one.distanceTo(other);
      const x = distance === 0 ? pixels : ((one.x - other.x) / distance) * pixels;
      const y = distance === 0 ? 0 : ((one.y - other.y) / distance) * pixels;
      nudge(one, x, y);
      nudge(other, -x, -y);
    }
  });
}

function nudge(entity: Entity, dx: number, dy: number): void {
  if (fits(entity.level.terrain, entity, entity.x + dx, entity.y + dy)) entity.setPosition(entity.x + dx, entity.y + dy);
}
