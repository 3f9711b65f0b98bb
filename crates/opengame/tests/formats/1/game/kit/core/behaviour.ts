import type { Entity } from "./entity";
import type { BaseLevel } from "./level";
import type { Pen } from "./view/pen";

export type BehaviourClass<Kind extends Behaviour = Behaviour> = abstract new (...args: never[]) => Kind;

/** One thing that an entity does. Extend it for your own, and attach it with `entity.add`. */
export abstract class Behaviour<Options extends object = object> {
  /** May be changed in play. */
  readonly options: Options;
  entity!: Entity;
  level!: BaseLevel;
  /** False stops onTick and onTouchPlayer. */
  enabled = true;

  constructor(options: Options = {} as Options) {
    this.options = options;
  }

  onAdd?(): void;
  /** Before the entity moves. */
  onTick?(dt: number): void;
  /** In each tick of overlap. */
  onTouchPlayer?(player: Entity): void;
  /** True makes this touch harmless, as a stomp is. */
  spares?(player: Entity): boolean;
  /** Draws more, over the entities. */
  onDraw?(pen: Pen): void;
}
