// What the crowded levels share. A level's name is the number of its moving entities.
import { Projectile, type BaseLevel, type Entity, type EntityKey, type Point } from "@kit/core";

/** Replaces whatever has gone, so that a kind keeps its share of the crowd. */
export function keep(level: BaseLevel, kind: EntityKey, share: number, make: (place: Point) => void = ({ x, y }) => void level.spawn(kind, x, y)): void {
  for (let count = level.all(kind).length; count < Number(level.spec.name) * share; count++) make(freePlace(level));
}

export function fling(level: BaseLevel, entity: Entity, speed: number): Entity {
  const angle = level.random.between(0, 2 * Math.PI);
  [entity.vx, entity.vy] = [Math.cos(angle) * speed, Math.sin(angle) * speed];
  return entity;
}

export function shoot(level: BaseLevel, kind: EntityKey, { x, y }: Point): void {
  fling(level, level.spawn(kind, x, y), 500).add(new Projectile({ owner: level.player, damage: 1, seconds: 1, pierce: 1 }));
}

function freePlace({ terrain, random }: BaseLevel): Point {
  for (;;) {
    const [column, row] = [random.int(0, terrain.columns - 1), random.int(0, terrain.rows - 1)];
    if (terrain.collision(column, row) === "none") return terrain.centreOf(column, row);
  }
}
