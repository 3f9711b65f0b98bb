// Moves an entity one axis at a time, sweeping every cell on the way so that nothing fast passes through a wall.
import { TILE } from "./design";
import type { Entity } from "./entity";
import type { Neighbours } from "./neighbours";
import type { Terrain } from "./terrain";

const FASTEST_FALL = 1100;
/** Edges that only touch do not overlap. */
const SKIN = 0.01;
/** A solid that moved this far into an entity during the tick is still met from outside. */
const SLACK = 8;

export function move(entity: Entity, dt: number, terrain: Terrain, solids: Neighbours): void {
  const { gravity, blocked, standingOn, x, y } = entity;
  const startVy = entity.vy;
  if (gravity !== 0 && Math.sign(gravity) * startVy < FASTEST_FALL) entity.vy += gravity * dt;
  // The mean velocity makes a jump exactly as high as its formula says.
  const dx = entity.vx * dt + (standingOn?.moved.x ?? 0);
  const dy = ((startVy + entity.vy) / 2) * dt + (startVy >= 0 ? Math.max(0, standingOn?.moved.y ?? 0) : 0);
  blocked.left = blocked.right = blocked.up = blocked.down = false;
  entity.standingOn = null;
  // A NaN is left for the playtester to name; sweeping towards it would never end.
  if (entity.hitsWalls && Number.isFinite(dx + dy + x + y)) {
    const inReach = solids.near(entity, entity.hitWidth / 2 + Math.abs(dx) + SLACK, entity.hitHeight / 2 + Math.abs(dy) + SLACK);
    if (dx !== 0) moveAcross(entity, dx, terrain, inReach);
    if (dy !== 0) moveAlong(entity, dy, terrain, inReach);
  } else {
    entity.x += dx;
    entity.y += dy;
  }
  entity.moved.x = entity.x - x;
  entity.moved.y = entity.y - y;
}

function cellOf(pixels: number): number {
  return Math.floor(pixels / TILE);
}

function moveAcross(entity: Entity, dx: number, terrain: Terrain, solids: readonly Entity[]): void {
  const sign = Math.sign(dx);
  const { top, bottom } = entity;
  const edge = sign > 0 ? entity.right : entity.left;
  let room = Math.abs(dx);
  sweep: for (let column = cellOf(edge - sign * SKIN) + sign; sign * (cellOf(edge + dx) - column) >= 0; column += sign) {
    for (let row = cellOf(top + SKIN); row <= cellOf(bottom - SKIN); row++) {
      if (terrain.collision(column, row) !== "solid") continue;
      room = sign * ((sign > 0 ? column : column + 1) * TILE - edge);
      break sweep;
    }
  }
  // A level with no map is not a whole number of cells wide.
  if (sign > 0 && terrain.edges.right) room = Math.min(room, terrain.width - edge);
  for (const other of solids) {
    if (other === entity || other.solid !== "solid" || other.top >= bottom - SLACK || other.bottom <= top + SKIN) continue;
    const gap = sign * ((sign > 0 ? other.left : other.right) - edge);
    if (gap > -SLACK && gap < room) room = gap;
  }
  entity.x += sign * room;
  if (room === Math.abs(dx)) return;
  entity.blocked[sign > 0 ? "right" : "left"] = true;
  if (entity.vx * sign > 0) entity.vx = 0;
}

function moveAlong(entity: Entity, dy: number, terrain: Terrain, solids: readonly Entity[]): void {
  const sign = Math.sign(dy);
  const { left, right } = entity;
  const edge = sign > 0 ? entity.bottom : entity.top;
  const lands = sign > 0 && entity.dropping <= 0;
  let room = Math.abs(dy);
  sweep: for (let row = cellOf(edge - sign * SKIN) + sign; sign * (cellOf(edge + dy) - row) >= 0; row += sign) {
    for (let column = cellOf(left + SKIN); column <= cellOf(right - SKIN); column++) {
      const collision = terrain.collision(column, row);
      if (collision === "none" || (collision === "one_way" && !lands)) continue;
      room = sign * ((sign > 0 ? row : row + 1) * TILE - edge);
      break sweep;
    }
  }
  for (const other of solids) {
    if (other === entity || other.left >= right - SKIN || other.right <= left + SKIN) continue;
    if (other.solid !== "solid" && !(other.solid === "one_way" && lands)) continue;
    const gap = sign * ((sign > 0 ? other.top : other.bottom) - edge);
    if (gap < -SKIN - Math.abs(other.moved.y) || gap >= room) continue;
    room = gap;
    if (sign > 0) entity.standingOn = other;
  }
  entity.y += sign * room;
  if (room === Math.abs(dy)) return;
  entity.blocked[sign > 0 ? "down" : "up"] = true;
  if (entity.vy * sign > 0) entity.vy = 0;
}
