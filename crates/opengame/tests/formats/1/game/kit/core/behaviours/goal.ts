import { Behaviour } from "../behaviour";
import type { EntityKey } from "../design";
import type { Entity } from "../entity";
import { Pickup } from "./pickup";

export class Goal extends Behaviour<{ needs: EntityKey[] }> {
  #remindAt = 0;

  /** The entities that must go before it opens. */
  waitingFor(): Entity[] {
    return this.options.needs.flatMap((kind) => this.level.all(kind));
  }

  /** @internal */
  override onTouchPlayer(): void {
    const { level } = this;
    const waiting = this.waitingFor();
    if (waiting.length === 0) return level.win();
    if (level.elapsed < this.#remindAt) return;
    this.#remindAt = level.elapsed + 2.5;
    const pickups = waiting.filter((entity) => entity.find(Pickup)).length;
    level.fx.toast(pickups > 0 ? level.words.collectMore(pickups) : level.words.defeatMore(waiting.length));
  }
}
