import { TopDownLevel } from "@kit/top_down";
import { keep, shoot } from "./crowd";

export class Level extends TopDownLevel {
  onStart(): void {
    this.fx.hitStops = false;
    keep(this, "crate", 0.1);
    this.onContact("shot", "coin", (_, coin) => coin.destroy());
  }

  onTick(): void {
    [this.player.vx, this.player.vy] = [Math.cos(this.elapsed) * 250, Math.sin(this.elapsed) * 250];
    keep(this, "chaser", 0.8);
    keep(this, "shot", 0.2, (place) => shoot(this, "shot", place));
    keep(this, "coin", 0.2);
  }
}
