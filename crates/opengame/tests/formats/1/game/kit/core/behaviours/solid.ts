import { Behaviour } from "../behaviour";
import type { EntityKey } from "../design";
import type { Entity } from "../entity";

export class Solid extends Behaviour<{ oneWay: boolean }> {
  /** @internal */
  override onAdd(): void {
    this.entity.solid = this.options.oneWay ? "one_way" : "solid";
  }
}

export class Door extends Behaviour<{ key: EntityKey }> {
  #remindAt = 0;

  /** @internal */
  override onAdd(): void {
    this.entity.solid = "solid";
  }

  /** @internal */
  override onTouchPlayer(player: Entity): void {
    const { level, entity } = this;
    if (level.inventory.take(this.options.key)) {
      level.emit("unlock", entity, player);
      entity.destroy();
    } else if (level.elapsed >= this.#remindAt) {
      this.#remindAt = level.elapsed + 2.5;
      level.fx.toast(level.words.needsKey);
    }
  }
}
