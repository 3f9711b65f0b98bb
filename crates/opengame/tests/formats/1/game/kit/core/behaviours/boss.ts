import { Behaviour } from "../behaviour";
import { WIDTH } from "../design";
import type { Pen } from "../view/pen";
import { Health } from "./health";
import { Chase, Patrol } from "./roam";
import { Shoot } from "./weapons";

export class Boss extends Behaviour<{ name: string; phases: number; rage: number }> {
  /** From 1. */
  phase = 1;

  /** @internal */
  override onTick(): void {
    const { entity } = this;
    const { phases, rage } = this.options;
    if (this.phase >= phases || entity.get(Health).share > 1 - this.phase / phases) return;
    this.phase++;
    for (const mover of [entity.find(Patrol), entity.find(Chase)]) if (mover) mover.options.speed *= rage;
    const gun = entity.find(Shoot)?.options;
    if (gun) [gun.cooldown, gun.count] = [gun.cooldown / rage, gun.count + 1];
    this.level.emit("phase", entity);
  }

  /** @internal */
  override onDraw(pen: Pen): void {
    if (!this.level.isOnScreen(this.entity)) return;
    pen.screen.text(this.options.name, WIDTH / 2, 662, { size: 22 });
    pen.screen.bar({ x: WIDTH / 2 - 240, y: 680, width: 480, height: 20 }, this.entity.get(Health).share, "#ff5470");
  }
}
