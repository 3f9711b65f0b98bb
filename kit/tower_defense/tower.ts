import { Behaviour } from "../core/behaviour";
import { Health } from "../core/behaviours/health";
import { TILE, type Point } from "../core/design";
import type { Pen } from "../core/view/pen";
import { Creep } from "./creep";
import { damageAt, priority, reachAt, upgradePriceAt, type TowerOptions } from "./rules";

const SHOT_SPEED = 480;
/** A tower with nothing in range looks again after this long, which keeps ticks cheap. */
const GLANCE_SECONDS = 0.08;

export class Tower extends Behaviour<TowerOptions> {
  /** From 1. */
  tier = 1;
  /** All that was paid for it. */
  worth = 0;
  /** Runs for each creep that a shot strikes, splash included, before the damage. */
  onHit?: (creep: Creep) => void;
  #wait = 0;
  #shots: (Point & { target: Creep })[] = [];

  /** In pixels. */
  get reach(): number {
    return reachAt(this.options, this.tier);
  }

  /** Null at the top tier. */
  get upgradePrice(): number | null {
    return upgradePriceAt(this.options, this.tier);
  }

  /** The creep that it would shoot now. */
  target(): Creep | undefined {
    let [best, highest]: [Creep | undefined, number] = [undefined, -Infinity];
    for (const creep of this.#creepsNear(this.entity, this.reach)) {
      const rank = priority(this.options.aim, creep.remaining, creep.entity.get(Health).points, creep.entity.distanceTo(this.entity));
      if (rank > highest) [best, highest] = [creep, rank];
    }
    return best;
  }

  /** @internal */
  override onTick(dt: number): void {
    if (this.#shots.length > 0) this.#shots = this.#shots.filter((shot) => this.#fly(shot, SHOT_SPEED * dt));
    this.#wait -= dt;
    if (this.#wait > 0 || this.options.range === 0) return;
    const { entity } = this;
    const target = this.target();
    this.#wait = target ? this.options.cooldown : GLANCE_SECONDS;
    if (!target) return;
    entity.face(target.entity.x - entity.x);
    this.#shots.push({ x: entity.x, y: entity.y - 6, target });
    this.level.emit("shoot", entity, target.entity);
  }

  /** @internal */
  override onDraw(pen: Pen): void {
    const { entity, options, tier } = this;
    const { accent, ink } = pen.palette;
    const plinth = { x: entity.x - 22, y: entity.y + 2, width: 44, height: 22 };
    pen.below.rect(plinth, { fill: "#8a87a3", stroke: ink, lineWidth: 2, radius: 9 });
    pen.below.rect({ ...plinth, x: plinth.x + 1, y: plinth.y + 1, width: 42, height: 14 }, { fill: "#d5d3e3", radius: 7 });
    for (let pip = 0; pip < tier && tier > 1; pip++) {
      pen.circle(entity.x + (pip - (tier - 1) / 2) * 11, entity.y + 20, 4.5, { fill: accent, stroke: ink, lineWidth: 1.5 });
    }
    for (const { x, y, target } of this.#shots) {
      if (options.shot === "") pen.circle(x, y, 5, { fill: accent, stroke: ink, lineWidth: 1.5 });
      else pen.sprite(options.shot, x, y, { angle: (Math.atan2(target.entity.y - y, target.entity.x - x) * 180) / Math.PI });
    }
  }

  /** False once it has landed. A shot whose target is gone lands where that was. */
  #fly(shot: Point & { target: Creep }, step: number): boolean {
    const { entity: goal } = shot.target;
    const distance = goal.distanceTo(shot);
    if (distance <= step) {
      this.#land(shot.target);
      return false;
    }
    shot.x += ((goal.x - shot.x) / distance) * step;
    shot.y += ((goal.y - shot.y) / distance) * step;
    return true;
  }

  #land(target: Creep): void {
    const { splash, slow, slowSeconds } = this.options;
    if (splash > 0) this.level.fx.ring(target.entity, splash * TILE, slow > 0 ? "#8fe3ff" : "#ffb35c");
    for (const creep of splash > 0 ? this.#creepsNear(target.entity, splash * TILE) : [target]) {
      if (!creep.entity.active) continue;
      if (slow > 0) creep.slow(slow, slowSeconds);
      this.onHit?.(creep);
      creep.hit(damageAt(this.options, this.tier), this.entity);
    }
  }

  #creepsNear(centre: Point, pixels: number): Creep[] {
    const creeps: Creep[] = [];
    for (const entity of this.level.population.near(centre, pixels)) {
      const creep = entity.active && entity.distanceTo(centre) <= pixels ? entity.find(Creep) : undefined;
      if (creep) creeps.push(creep);
    }
    return creeps;
  }
}
