import { BaseLevel } from "@kit/core";
import { fling, keep } from "./crowd";

export class Level extends BaseLevel {
  onStart(): void {
    this.onContact("ball", "coin", (_, coin) => coin.destroy());
    this.onContact("ball", "ball", (one, other) => {
      one.headFor({ x: 2 * one.x - other.x, y: 2 * one.y - other.y }, 200);
      other.headFor({ x: 2 * other.x - one.x, y: 2 * other.y - one.y }, 200);
    });
  }

  onTick(): void {
    keep(this, "ball", 1, ({ x, y }) => void (this.spawn("ball", x, y).hitsWalls = true));
    keep(this, "coin", 0.2);
    for (const ball of this.all("ball")) if (ball.vx === 0 || ball.vy === 0) fling(this, ball, 200);
  }
}
