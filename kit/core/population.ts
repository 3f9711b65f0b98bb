// A level's entities, and one tick of their lives: behaviours, then motion, then contacts.
import type { Point } from "./design";
import type { Entity } from "./entity";
import { move } from "./motion";
import { Neighbours } from "./neighbours";
import type { Terrain } from "./terrain";

interface ContactRule {
  first: string;
  second: string;
  handle(first: Entity, second: Entity): void;
}

export class Population {
  /** May hold entities that were destroyed in this tick. */
  entities: Entity[] = [];
  readonly contactRules: ContactRule[] = [];
  /** How many of each kind there have been. */
  readonly spawned: Record<string, number> = {};
  /** Only while behaviours run: at any other time, entities may be put anywhere. */
  #neighbours: Neighbours | undefined;

  add(entity: Entity): void {
    this.entities.push(entity);
    this.spawned[entity.kind] = (this.spawned[entity.kind] ?? 0) + 1;
  }

  tick(dt: number, terrain: Terrain, player: Entity | undefined): void {
    const { entities } = this;
    const solids: Entity[] = [];
    let anyGone = false;
    this.#neighbours = new Neighbours(entities);
    for (const entity of entities) {
      if (entity.stunned > 0) entity.stunned -= dt;
      if (entity.dropping > 0) entity.dropping -= dt;
      for (const behaviour of entity.behaviours) if (behaviour.onTick && behaviour.enabled && entity.active) behaviour.onTick(dt);
      if (!entity.active) anyGone = true;
      else if (entity.solid !== "none") solids.push(entity);
    }
    this.#neighbours = undefined;
    // Solids go first, so that their riders know how far they were carried.
    const [unmoved, moved] = [new Neighbours(solids), new Neighbours(solids)];
    for (const solid of solids) move(solid, dt, terrain, unmoved);
    for (const entity of entities) {
      const isStill = entity.vx === 0 && entity.vy === 0 && entity.gravity === 0 && !entity.hitsWalls;
      if (entity.active && entity.solid === "none" && !isStill) move(entity, dt, terrain, moved);
    }
    if (player) this.#touchPlayer(player);
    for (const rule of this.contactRules) this.#apply(rule);
    if (anyGone) this.entities = this.entities.filter(({ active }) => active);
  }

  /** All whose hit boxes come within so many pixels of a place, and perhaps others, destroyed ones too. */
  near(centre: Point, reachX: number, reachY: number = reachX): readonly Entity[] {
    return this.#neighbours?.near(centre, reachX, reachY) ?? this.entities;
  }

  ofKind(kind: string): Entity[] {
    return this.entities.filter((entity) => entity.kind === kind && entity.active);
  }

  #touchPlayer(player: Entity): void {
    for (const entity of this.entities) {
      if (entity === player || !meets(entity, player)) continue;
      for (const behaviour of entity.behaviours) if (behaviour.enabled && entity.active && player.active) behaviour.onTouchPlayer?.(player);
    }
  }

  #apply(rule: ContactRule): void {
    const firsts = this.ofKind(rule.first);
    if (firsts.length === 0) return;
    const alike = rule.first === rule.second;
    const seconds = new Neighbours(alike ? firsts : this.ofKind(rule.second));
    firsts.forEach((first, index) => {
      for (const second of seconds.near(first, first.hitWidth / 2 + 1, first.hitHeight / 2 + 1, alike ? index + 1 : 0)) {
        if (first.active && second.active && meets(first, second)) rule.handle(first, second);
      }
    });
  }
}

/** Nothing overlaps a solid, so standing on it or leaning against it is a contact too. */
function meets(one: Entity, other: Entity): boolean {
  const reach = one.solid === "none" && other.solid === "none" ? 0 : 1;
  return (
    Math.abs(one.x - other.x) * 2 < one.hitWidth + other.hitWidth + reach &&
    Math.abs(one.y - other.y) * 2 < one.hitHeight + other.hitHeight + reach
  );
}
