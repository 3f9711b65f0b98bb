import { Behaviour } from "../core/behaviour";
import { nearestFoe } from "../core/behaviours/weapons";
import { TILE, type Point } from "../core/design";
import type { Pen } from "../core/view/pen";

/** A mouse that has rested this long gives the aim back to the lock-on. */
const RESTING_SECONDS = 2;

export class Aim extends Behaviour<{ range: number }> {
  /** The pointer or a foe. */
  target: Point | null = null;
  #spot = "";
  #movedAt = -Infinity;
  #pointsUntil = 0;

  /** @internal */
  override onTick(): void {
    const { entity } = this;
    this.target = this.#livePointer() ?? nearestFoe(entity, this.options.range * TILE) ?? null;
    if (!this.target) return;
    entity.face(this.target.x - entity.x, this.target.y - entity.y);
    // A picture that turns is not mirrored too.
    if (entity.rotation !== 0) entity.flipX = false;
  }

  /** @internal */
  override onDraw(pen: Pen): void {
    const { x, y, facing, displayWidth } = this.entity;
    const at = (ahead: number, aside: number): Point => {
      const reach = displayWidth / 2 + ahead;
      return { x: x + facing.x * reach - facing.y * aside, y: y + facing.y * reach + facing.x * aside };
    };
    if (!this.target) return;
    const { ink, accent } = pen.palette;
    pen.path([at(8, -10), at(25, 0), at(8, 10), at(13, 0)], { fill: accent, stroke: ink, lineWidth: 2 });
  }

  #livePointer(): Point | null {
    const { controls, cameras, elapsed } = this.level;
    const { pointer } = controls;
    if (!pointer) return null;
    const { worldView } = cameras.main;
    const spot = `${Math.round(pointer.x - worldView.x)},${Math.round(pointer.y - worldView.y)}`;
    if (spot !== this.#spot) {
      // One lone move is a finger on a menu; a mouse makes several in a row.
      if (elapsed - this.#movedAt < 0.2) this.#pointsUntil = elapsed + RESTING_SECONDS;
      [this.#spot, this.#movedAt] = [spot, elapsed];
    }
    return pointer.down || elapsed < this.#pointsUntil ? pointer : null;
  }
}
