import { Behaviour } from "../behaviour";
import type { EntityKey } from "../design";
import type { Entity } from "../entity";

export class Health extends Behaviour<{ points: number; mercy: number; score: number; drops: EntityKey | ""; dropChance: number }> {
  points: number = this.options.points;
  /** It cannot be hurt until the level's `elapsed` reaches this. */
  safeUntil = 0;

  /** From 0 to 1. */
  get share(): number {
    return this.points / this.options.points;
  }

  /** False if it was safe. At 0 the player loses, and anything else is destroyed. */
  hurt(amount: number, source?: Entity): boolean {
    const { level, entity } = this;
    if (this.points <= 0 || level.elapsed < this.safeUntil) return false;
    this.points = Math.max(0, this.points - amount);
    const isPlayer = entity === level.playerEntity;
    if (isPlayer) this.safeUntil = level.elapsed + this.options.mercy;
    level.emit("hurt", entity, source);
    // A listener may have healed it.
    if (this.points > 0) return true;
    if (isPlayer) level.lose();
    else this.#defeat(source);
    return true;
  }

  heal(amount: number): void {
    this.points = Math.min(this.options.points, this.points + amount);
    this.level.emit("heal", this.entity);
  }

  #defeat(source: Entity | undefined): void {
    const { level, entity } = this;
    const { score, drops, dropChance } = this.options;
    level.store.score += score;
    if (score > 0) level.fx.float(entity, `+${score}`);
    if (drops !== "" && level.random.next() < dropChance) level.spawn(drops, entity.x, entity.y);
    level.emit("defeat", entity, source);
    entity.destroy();
  }
}

/** Hurts whatever has health. A player with none loses at once. */
export function damage(target: Entity, amount: number, source?: Entity): boolean {
  const health = target.find(Health);
  if (health) return health.hurt(amount, source);
  const { level } = target;
  if (target !== level.playerEntity) return false;
  level.emit("hurt", target, source);
  level.lose();
  return true;
}

/** Throws a target away from a source. */
export function knockBack(target: Entity, source: Entity, speed: number): void {
  if (speed === 0 || !target.active || !target.hitsWalls) return;
  const distance = target.distanceTo(source) || 1;
  const falls = target.gravity !== 0;
  target.vx = speed * (falls ? Math.sign(target.x - source.x) : (target.x - source.x) / distance);
  target.vy = speed * (falls ? -1.4 * Math.sign(target.gravity) : (target.y - source.y) / distance);
  target.stunned = 0.18;
}

export class Hazard extends Behaviour<{ damage: number; knockback: number }> {
  /** @internal */
  override onTouchPlayer(player: Entity): void {
    if (this.entity.behaviours.some((behaviour) => behaviour.enabled && behaviour.spares?.(player))) return;
    if (damage(player, this.options.damage, this.entity)) knockBack(player, this.entity, this.options.knockback);
  }
}
