import { Behaviour } from "../behaviour";
import type { Entity } from "../entity";
import { Health } from "./health";

export class Pickup extends Behaviour<{ score: number; keep: boolean; heal: number; magnet: number }> {
  /** @internal */
  override onTick(): void {
    const player = this.options.magnet > 0 ? this.level.findPlayer() : undefined;
    if (player && this.entity.distanceTo(player) < this.options.magnet) this.entity.headFor(player, 520);
  }

  /** @internal */
  override onTouchPlayer(player: Entity): void {
    const { level, entity } = this;
    const { score, keep, heal } = this.options;
    level.store.score += score;
    if (score > 0) level.fx.float(entity, `+${score}`, "#ffe27a");
    if (keep) level.inventory.add(entity.kind);
    if (heal > 0) player.find(Health)?.heal(heal);
    level.emit("collect", entity, player);
    entity.destroy();
  }
}
