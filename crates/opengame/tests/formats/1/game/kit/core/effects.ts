// An effect is only a record of where and when. Its look is a function of its age, so it costs nothing until drawn.
import { TICK_SECONDS, TICKS_PER_SECOND, type Point } from "./design";

interface Timed {
  born: number;
  life: number;
}

export type Effect = Timed &
  (
    | (Point & { type: "burst"; color: string; count: number })
    | (Point & { type: "float"; color: string; text: string })
    | (Point & { type: "ring"; color: string; radius: number })
    | (Point & { type: "slash"; color: string; radius: number; angle: number })
    | (Point & { type: "topple"; image: string; scale: number; flipX: boolean })
    | { type: "flash"; color: string }
    | { type: "shake"; pixels: number }
    | { type: "toast"; text: string }
  );

const MOST_EFFECTS = 200;
const GAIN = /^\+\d+$/;

/** Positions are in world pixels, colours are "#rrggbb". */
export class Effects {
  /** The kit freezes play for a moment when the player is hurt. Set this false where time must keep a beat. */
  hitStops = true;
  /** @internal Unlike the level's clock, it runs on during hit-stop and after the end. */
  now = 0;
  /** @internal */
  readonly live: Effect[] = [];
  /** @internal */
  frozenTicks = 0;

  burst({ x, y }: Point, color = "#ffffff", count = 12): void {
    this.add({ type: "burst", x, y, color, count, born: this.now, life: 0.5 });
  }

  /** Text that rises and fades. */
  float({ x, y }: Point, text: string, color = "#ffffff"): void {
    const floats = this.live.filter((effect) => effect.type === "float");
    const near = floats.findLast((other) => this.now - other.born < 0.45 && Math.abs(other.x - x) < 70 && Math.abs(other.y - y) < 60);
    // Gains that would lie on one another are added up, and anything else goes above.
    if (near && GAIN.test(near.text) && GAIN.test(text)) near.text = `+${Number(near.text) + Number(text)}`;
    else this.add({ type: "float", x, y: near ? Math.min(y, near.y) - 30 : y, color, text, born: this.now, life: 0.9 });
  }

  ring({ x, y }: Point, radius: number, color = "#ffffff"): void {
    this.add({ type: "ring", x, y, color, radius, born: this.now, life: 0.35 });
  }

  flash(color = "#ffffff"): void {
    this.add({ type: "flash", color, born: this.now, life: 0.25 });
  }

  shake(pixels = 6): void {
    this.add({ type: "shake", pixels, born: this.now, life: 0.3 });
  }

  /** A message under the HUD, in place of the last one. */
  toast(text: string, seconds = 2.5): void {
    this.add({ type: "toast", text, born: this.now, life: seconds });
  }

  /** Freezes play for a moment. */
  hitStop(seconds = 0.06): void {
    if (this.hitStops) this.frozenTicks = Math.max(this.frozenTicks, Math.round(seconds * TICKS_PER_SECOND));
  }

  /** @internal */
  add(effect: Effect): void {
    if (this.live.push(effect) > MOST_EFFECTS) this.live.shift();
  }

  /** @internal */
  tick(): void {
    this.now += TICK_SECONDS;
    const oldest = this.live[0];
    if (oldest && this.now > oldest.born + oldest.life) this.live.shift();
  }
}
