// Attacks and skills. With an action the player triggers them; with none they fire by themselves at a foe in range.
import { Behaviour } from "../behaviour";
import { TILE, type Action, type EntityKey, type Point } from "../design";
import type { Entity } from "../entity";
import { POINTER } from "../input/inputs";
import type { Pen } from "../view/pen";
import { damage, Health, knockBack } from "./health";

/** The player's foes are all else that has health; everyone else's foe is the player. */
export function foesOf(entity: Entity): Entity[] {
  const { level } = entity;
  const player = level.findPlayer();
  if (entity !== level.playerEntity) return player ? [player] : [];
  return level.population.entities.filter((other) => other !== player && other.active && other.find(Health));
}

/** Foes behind a wall, or whose health is not `enabled`, are passed over. */
export function nearestFoe(entity: Entity, withinPixels: number): Entity | undefined {
  let nearest: Entity | undefined;
  let least = withinPixels;
  for (const foe of foesOf(entity)) {
    const distance = entity.distanceTo(foe);
    if (distance >= least || foe.find(Health)?.enabled === false) continue;
    if (entity.level.terrain.clearLine(entity, foe)) [nearest, least] = [foe, distance];
  }
  return nearest;
}

/** Something used on an action, with a cooldown. Extend it for your own skill. */
export abstract class Skill<Options extends { action: Action | ""; cooldown: number }> extends Behaviour<Options> {
  /** Seconds until it is ready. */
  wait = 0;

  abstract use(): void;

  /** Hook: with no action, whether to use it now. */
  wanted(): boolean {
    return true;
  }

  /** @internal */
  override onTick(dt: number): void {
    const { action, cooldown } = this.options;
    const triggered = action !== "" && this.level.controls.down(action);
    this.wait = Math.max(0, this.wait - dt);
    if (this.wait > 0 || !(action === "" ? this.wanted() : triggered)) return;
    this.wait = cooldown;
    this.use();
  }

  /** @internal A slow skill of the player's shows how soon it is ready. */
  override onDraw(pen: Pen): void {
    const { entity, wait } = this;
    const { action, cooldown } = this.options;
    if (action === "" || cooldown < 0.7 || wait === 0) return;
    pen.bar({ x: entity.x - 20, y: entity.bottom + 6, width: 40, height: 7 }, 1 - wait / cooldown, "#8fd8ff");
  }
}

export interface ShootOptions {
  action: Action | "";
  cooldown: number;
  shot: EntityKey;
  speed: number;
  damage: number;
  range: number;
  count: number;
  spread: number;
  pierce: number;
  aim: "facing" | "pointer" | "foe";
}

export class Shoot extends Skill<ShootOptions> {
  /** @internal */
  override wanted(): boolean {
    return this.level.isOnScreen(this.entity, 0) && nearestFoe(this.entity, this.options.range * TILE) !== undefined;
  }

  use(): void {
    const { entity, level } = this;
    const { shot: kind, speed, count, spread, range, pierce } = this.options;
    const target = this.#target();
    const { x, y } = target ? { x: target.x - entity.x, y: target.y - entity.y } : entity.facing;
    if (target) entity.flipX = x < 0;
    for (let index = 0; index < count; index++) {
      const angle = Math.atan2(y, x) + ((index - (count - 1) / 2) * spread * Math.PI) / 180;
      const shot = level.spawn(kind, entity.x, entity.y).setRotation(angle).setDepth(3);
      shot.vx = Math.cos(angle) * speed;
      shot.vy = Math.sin(angle) * speed;
      shot.add(new Projectile({ owner: entity, damage: this.options.damage, seconds: (range * TILE * 1.2) / speed, pierce }));
      level.emit("shoot", entity, shot);
    }
  }

  #target(): Point | null | undefined {
    const { action, aim, range } = this.options;
    const { level, entity } = this;
    if (aim === "facing") return null;
    const pointer = aim === "pointer" ? level.controls.pointer : null;
    const clicksFire = level.design.controls[action]?.keys.includes(POINTER);
    // Thumbs that are busy on the stick and buttons cannot point, so they get the nearest foe.
    return pointer && (pointer.down || !clicksFire) ? pointer : nearestFoe(entity, range * TILE);
  }
}

/** Hurts its owner's foes, and ends at a wall or after some seconds. */
export class Projectile extends Behaviour<{ owner: Entity; damage: number; seconds: number; pierce: number }> {
  readonly #struck: Entity[] = [];

  /** @internal */
  override onAdd(): void {
    this.entity.hitsWalls = true;
    this.entity.dropping = Infinity;
  }

  /** @internal */
  override onTick(dt: number): void {
    const { entity, level, options } = this;
    const { left, right, up, down } = entity.blocked;
    const player = level.playerEntity;
    const foes = options.owner === player ? level.population.near(entity, entity.hitWidth / 2, entity.hitHeight / 2) : player ? [player] : [];
    for (const foe of foes) {
      if (!entity.touches(foe) || foe === options.owner || !foe.active || this.#struck.includes(foe)) continue;
      if (foe !== player && !foe.find(Health)) continue;
      damage(foe, options.damage, entity);
      if (this.#struck.push(foe) > options.pierce) return entity.destroy();
    }
    options.seconds -= dt;
    if (options.seconds <= 0 || left || right || up || down) entity.destroy();
  }
}

export class Melee extends Skill<{ action: Action | ""; cooldown: number; damage: number; reach: number; knockback: number }> {
  /** @internal */
  override wanted(): boolean {
    return nearestFoe(this.entity, this.options.reach * TILE + this.entity.hitWidth / 2) !== undefined;
  }

  use(): void {
    const { entity, level, options } = this;
    const { facing } = entity;
    const radius = options.reach * TILE + entity.hitWidth / 2;
    const angle = Math.atan2(facing.y, facing.x);
    level.fx.add({ type: "slash", x: entity.x, y: entity.y, radius, angle, color: "#ffffff", born: level.fx.now, life: 0.18 });
    level.emit("strike", entity);
    for (const foe of foesOf(entity)) {
      const inFront = (foe.x - entity.x) * facing.x + (foe.y - entity.y) * facing.y > -entity.hitWidth / 2;
      const inReach = entity.distanceTo(foe) < radius + Math.max(foe.hitWidth, foe.hitHeight) / 2;
      if (inFront && inReach && damage(foe, options.damage, entity)) knockBack(foe, entity, options.knockback);
    }
  }
}

export class Dash extends Skill<{ action: Action | ""; cooldown: number; speed: number; seconds: number; safe: boolean }> {
  #left = 0;
  #heading: Point = { x: 1, y: 0 };

  use(): void {
    const { entity, level } = this;
    const { seconds, safe } = this.options;
    // Seen from above, it may be backing away from what it faces.
    const pace = entity.gravity === 0 ? Math.hypot(entity.vx, entity.vy) : 0;
    this.#heading = pace > 40 ? { x: entity.vx / pace, y: entity.vy / pace } : entity.facing;
    this.#left = entity.stunned = seconds;
    const health = safe ? entity.find(Health) : undefined;
    if (health) health.safeUntil = Math.max(health.safeUntil, level.elapsed + seconds + 0.1);
    level.emit("dash", entity);
  }

  /** @internal */
  override onTick(dt: number): void {
    super.onTick(dt);
    if (this.#left <= 0) return;
    this.#left -= dt;
    const { entity } = this;
    const speed = this.options.speed * (this.#left > 0 ? 1 : 0.35);
    entity.vx = this.#heading.x * speed;
    entity.vy = this.#heading.y * speed - (entity.gravity * dt) / 2;
  }
}
