// On a screen that is not 60 Hz, frames fall between ticks. Things are drawn part of the way from where they were.
import type { Point } from "../design";
import type { BaseLevel } from "../level";

/** Anything that moved farther in one tick jumped there. */
const LONGEST_STEP = 96;

export class Smoothing {
  #before = new Map<object, Point>();

  /** Before each tick. */
  remember(level: BaseLevel | null): void {
    const camera = level?.cameras.main;
    this.#before = new Map(level?.all().map((entity) => [entity, { x: entity.x, y: entity.y }]));
    if (camera) this.#before.set(camera, { x: camera.scrollX, y: camera.scrollY });
  }

  /** `share` of the way through the last tick. */
  between(thing: object, now: Point, share: number): Point {
    const before = this.#before.get(thing);
    if (share >= 1 || !before || Math.abs(now.x - before.x) + Math.abs(now.y - before.y) > LONGEST_STEP) return now;
    return { x: before.x + (now.x - before.x) * share, y: before.y + (now.y - before.y) * share };
  }
}
