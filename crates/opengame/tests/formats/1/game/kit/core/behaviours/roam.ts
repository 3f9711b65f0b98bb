// Ways in which things other than the player move. One that has gravity walks; any other flies.
import { Behaviour } from "../behaviour";
import { TILE } from "../design";
import type { Entity } from "../entity";

/** Whether a walker's next step would take it over an edge. */
function atLedge(entity: Entity, direction: number): boolean {
  if (!entity.blocked.down || entity.standingOn) return false;
  const { terrain } = entity.level;
  const column = Math.floor((entity.x + direction * (entity.hitWidth / 2 + 2)) / TILE);
  return terrain.collision(column, Math.floor((entity.bottom + 2) / TILE)) === "none";
}

export class Patrol extends Behaviour<{ speed: number; range: number; axis: "x" | "y" }> {
  direction = -1;
  /** @internal It gives way while this chases. */
  chaser: Chase | undefined;

  /** @internal */
  override onAdd(): void {
    this.entity.hitsWalls = true;
  }

  /** @internal */
  override onTick(): void {
    const { entity } = this;
    if (entity.stunned > 0 || (this.chaser?.enabled && this.chaser.chasing)) return;
    const { speed, range, axis } = this.options;
    const { blocked } = entity;
    const ahead = this.direction > 0;
    const strayed = range > 0 && (entity[axis] - entity.home[axis]) * this.direction >= range * TILE;
    const stopped = axis === "x" ? (ahead ? blocked.right : blocked.left) || atLedge(entity, this.direction) : ahead ? blocked.down : blocked.up;
    if (strayed || stopped) this.direction *= -1;
    entity.vx = axis === "x" ? this.direction * speed : 0;
    if (axis === "y" || entity.gravity === 0) entity.vy = axis === "y" ? this.direction * speed : 0;
    entity.face(entity.vx);
  }
}

export class Chase extends Behaviour<{ speed: number; sight: number; keepAway: number }> {
  chasing = false;

  /** @internal */
  override onAdd(): void {
    this.entity.hitsWalls = true;
  }

  /** @internal */
  override onTick(): void {
    const { entity, level } = this;
    const { speed, sight, keepAway } = this.options;
    const player = level.findPlayer();
    const distance = player ? entity.distanceTo(player) / TILE : Infinity;
    this.chasing = distance < sight;
    const patrol = entity.find(Patrol);
    if (patrol) patrol.chaser = this;
    if (entity.stunned > 0 || (!this.chasing && patrol)) return;
    const walks = entity.gravity !== 0;
    if (!player || !this.chasing || (distance < keepAway && level.terrain.clearLine(entity, player))) {
      entity.vx = 0;
      if (!walks) entity.vy = 0;
    } else if (walks) {
      const direction = Math.abs(player.x - entity.x) < 6 ? 0 : Math.sign(player.x - entity.x);
      entity.vx = atLedge(entity, direction) ? 0 : direction * speed;
      entity.face(direction);
    } else {
      const isNext = level.paths.distance(entity, player) <= 1;
      entity.headFor(isNext || this.#goesStraight(player) ? player : (level.paths.next(entity, player) ?? player), speed);
    }
  }

  #detourUntil = 0;

  /** Straight is more natural, but after a bump it follows the grid for a while to get round the corner. */
  #goesStraight(player: Entity): boolean {
    const { entity, level } = this;
    const { left, right, up, down } = entity.blocked;
    if (left || right || up || down) this.#detourUntil = level.elapsed + 0.6;
    if (level.elapsed < this.#detourUntil) return false;
    const clear = level.terrain.clearLine(entity, player);
    if (!clear) this.#detourUntil = level.elapsed + 0.25;
    return clear;
  }
}
