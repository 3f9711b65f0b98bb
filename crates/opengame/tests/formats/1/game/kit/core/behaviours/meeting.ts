import { Behaviour } from "../behaviour";
import type { Entity } from "../entity";

/** Runs `meet` each time the player arrives, not in every tick of staying. */
export abstract class Meeting<Options extends object = object> extends Behaviour<Options> {
  #lastTouched = -Infinity;

  abstract meet(player: Entity): void;

  /** @internal */
  override onTouchPlayer(player: Entity): void {
    const arrived = this.level.elapsed - this.#lastTouched > 0.4;
    this.#lastTouched = this.level.elapsed;
    if (arrived) this.meet(player);
  }
}
