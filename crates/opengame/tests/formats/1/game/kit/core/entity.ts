import Phaser from "phaser";
import type { Behaviour, BehaviourClass } from "./behaviour";
import type { Collision, EntityKey, EntityProps, EntitySpec, Point } from "./design";
import type { BaseLevel } from "./level";

/** A Phaser image that the kit moves. x and y are the centre of its hit box; from the side, the picture stands on the box's bottom. `destroy()` removes it and clears `active`. */
export class Entity<Kind extends EntityKey = EntityKey> extends Phaser.GameObjects.Image {
  readonly kind: Kind;
  /** Its own copy of the design's props. */
  readonly props: EntityProps<Kind>;
  /** Where it was spawned. */
  readonly home: Point;
  /** Pixels a second. */
  vx = 0;
  vy = 0;
  /** Pixels a second squared; negative pulls up. */
  gravity = 0;
  /** Scaling the picture does not change these. */
  hitWidth: number;
  hitHeight: number;
  /** Whether terrain and solid entities stop it. */
  hitsWalls = false;
  /** How it stops others. */
  solid: Collision = "none";
  /** What stopped its last move. */
  readonly blocked = { left: false, right: false, up: false, down: false };
  standingOn: Entity | null = null;
  /** A unit vector: the way it last steered. The picture flips to match. */
  readonly facing: Point = { x: 1, y: 0 };
  /** Seconds for which the kit's behaviours leave its velocity alone (knockback, dash, your own moves). */
  stunned = 0;
  /** @internal Seconds for which one-way floors let it through. */
  dropping = 0;
  /** @internal How far its last move took it; riders are carried as far. */
  readonly moved: Point = { x: 0, y: 0 };
  /** @internal */
  readonly behaviours: Behaviour[] = [];
  /** @internal The level's `elapsed` when each event last happened to it, for animation. */
  readonly lastEvents: Record<string, number> = {};
  /** @internal Unlike `scene`, it is still there once the entity is destroyed. */
  readonly level: BaseLevel;

  /** @internal */
  constructor(level: BaseLevel, kind: Kind, spec: EntitySpec, x: number, y: number) {
    super(level, x, y, spec.sprite);
    this.level = level;
    this.kind = kind;
    this.props = copyOf(spec.props) as EntityProps<Kind>;
    this.home = { x, y };
    [this.hitWidth, this.hitHeight] = spec.hitbox;
    // Phaser adds these fields when they are first set. Entities that all have them, in one order, are faster to run.
    this.setScale(1).setRotation(0).setAlpha(1).setVisible(true).setFlip(false, false).setOrigin(this.originX, this.originY).setDepth(0).clearTint();
    // From the side, feet belong on the bottom of the hit box.
    if (level.design.view === "side") this.setOrigin(0.5, 1 - this.hitHeight / 2 / this.height);
  }

  get left(): number {
    return this.x - this.hitWidth / 2;
  }

  get right(): number {
    return this.x + this.hitWidth / 2;
  }

  get top(): number {
    return this.y - this.hitHeight / 2;
  }

  get bottom(): number {
    return this.y + this.hitHeight / 2;
  }

  is<Other extends EntityKey>(kind: Other): this is Entity<Other> {
    return (this.kind as string) === kind;
  }

  add<Added extends Behaviour>(behaviour: Added): Added {
    this.attach(behaviour);
    behaviour.onAdd?.();
    return behaviour;
  }

  /** @internal */
  attach(behaviour: Behaviour): void {
    behaviour.entity = this as Entity;
    behaviour.level = this.level;
    this.behaviours.push(behaviour);
  }

  find<Found extends Behaviour>(type: BehaviourClass<Found>): Found | undefined {
    for (const behaviour of this.behaviours) if (behaviour instanceof type) return behaviour;
    return undefined;
  }

  /** Throws if it has none. */
  get<Found extends Behaviour>(type: BehaviourClass<Found>): Found {
    const found = this.find(type);
    if (!found) throw new Error(`The entity "${this.kind}" has no ${type.name} behaviour. Give it one in game.json.`);
    return found;
  }

  touches(other: Entity): boolean {
    return (
      Math.abs(this.x - other.x) * 2 < this.hitWidth + other.hitWidth && Math.abs(this.y - other.y) * 2 < this.hitHeight + other.hitHeight
    );
  }

  distanceTo({ x, y }: Point): number {
    return Math.sqrt((x - this.x) ** 2 + (y - this.y) ** 2);
  }

  /** Sets its velocity, and faces that way. */
  headFor(target: Point, speed: number): void {
    this.face(target.x - this.x, target.y - this.y);
    this.vx = this.facing.x * speed;
    this.vy = this.facing.y * speed;
  }

  face(x: number, y = 0): void {
    const length = Math.sqrt(x * x + y * y);
    if (length === 0) return;
    this.facing.x = x / length;
    this.facing.y = y / length;
    if (x !== 0) this.flipX = x < 0;
  }
}

function copyOf(props: object): object {
  // structuredClone is slow enough to show in a level's start, and most props are flat.
  return Object.values(props).some((value) => typeof value === "object") ? structuredClone(props) : { ...props };
}
