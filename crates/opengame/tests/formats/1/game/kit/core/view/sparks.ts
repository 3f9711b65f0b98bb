// The look of each effect, as a function of its age.
import { HEIGHT, WIDTH, type Point } from "../design";
import type { Effect, Effects } from "../effects";
import { Random } from "../random";
import type { Pen } from "./pen";

function* living(fx: Effects): Generator<[effect: Effect, progress: number]> {
  for (const effect of fx.live) {
    const progress = (fx.now - effect.born) / effect.life;
    if (progress < 1) yield [effect, progress];
  }
}

export function shakeOf(fx: Effects): Point {
  let pixels = 0;
  for (const [effect, progress] of living(fx)) if (effect.type === "shake") pixels = Math.max(pixels, effect.pixels * (1 - progress));
  return { x: Math.sin(fx.now * 91) * pixels, y: Math.cos(fx.now * 113) * pixels };
}

export function drawEffects(pen: Pen, fx: Effects, reducedMotion: boolean): void {
  pen.passing = true;
  for (const [effect, progress] of living(fx)) {
    const eased = 1 - (1 - progress) ** 3;
    const alpha = Math.min(1, (effect.type === "float" ? 30 : 2) * (1 - progress));
    if (effect.type === "burst") {
      const random = new Random(effect.x * 31 + effect.born * 6000);
      for (let spark = 0; spark < effect.count; spark++) {
        const [angle, reach] = [random.between(0, 2 * Math.PI), random.between(14, 22 + effect.count * 3) * eased];
        const radius = random.between(3, 7) * (1 - progress);
        pen.circle(effect.x + Math.cos(angle) * reach, effect.y + Math.sin(angle) * reach + 20 * progress ** 2, radius, { fill: effect.color, alpha });
      }
    } else if (effect.type === "float") {
      pen.text(effect.text, effect.x, effect.y - 34 - 36 * eased, { size: 30, color: effect.color, alpha });
    } else if (effect.type === "topple" && !reducedMotion) {
      const image = pen.image(effect.image, effect.x, effect.y - 30 * Math.sin(progress * Math.PI));
      image.setScale(effect.scale * (1 - progress ** 2)).setFlipX(effect.flipX).setAngle((effect.flipX ? 140 : -140) * progress);
    } else if (effect.type === "ring") {
      pen.circle(effect.x, effect.y, effect.radius * eased, { stroke: effect.color, lineWidth: 2 + 8 * (1 - progress), alpha });
    } else if (effect.type === "slash") {
      pen.path(crescent(effect, effect.radius * (0.8 + 0.2 * eased), effect.angle), { fill: effect.color, alpha });
    } else if (effect.type === "flash" && !reducedMotion) {
      pen.screen.rect({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, { fill: effect.color, alpha: 0.45 * (1 - progress) });
    }
  }
}

/** The newest toast, while it lasts. */
export function toastOf(fx: Effects): { text: string; alpha: number } | null {
  const toast = fx.live.findLast((effect) => effect.type === "toast");
  const left = toast ? toast.born + toast.life - fx.now : 0;
  return toast && left > 0 ? { text: toast.text, alpha: Math.min(1, left * 3) } : null;
}

function crescent({ x, y }: Point, radius: number, facing: number): Point[] {
  const turns = Array.from({ length: 13 }, (_, step) => (step - 6) / 5.5);
  const at = (turn: number, share: number): Point => ({
    x: x + Math.cos(facing + turn) * radius * share,
    y: y + Math.sin(facing + turn) * radius * share,
  });
  return [...turns.map((turn) => at(turn, 1)), ...turns.toReversed().map((turn) => at(turn, 0.7 + 0.24 * turn ** 2))];
}
