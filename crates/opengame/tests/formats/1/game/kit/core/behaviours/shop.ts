import { lookUp, type EntityKey } from "../design";
import type { Entity } from "../entity";
import { openShop } from "../menu";
import { Meeting } from "./meeting";

export class Shop extends Meeting<{ title: string; currency: EntityKey; wares: { item: EntityKey; label: string; price: number }[] }> {
  /** @internal */
  meet(player: Entity): void {
    const { level } = this;
    const wares = this.options.wares.map(({ item, label, price }) => ({
      label,
      price,
      sprite: lookUp(level.design.entities, item, "entity").sprite,
      // Handed over as a pickup, so that it does whatever finding one would do.
      onBuy: (): void => void level.spawn(item, player.x, player.y),
    }));
    openShop(level, this.options.title, this.options.currency, wares);
  }
}
