import { PlatformerLevel } from "@kit/platformer";
import { keep, shoot } from "./crowd";

export class Level extends PlatformerLevel {
  onStart(): void {
    this.fx.hitStops = false;
    keep(this, "crate", 0.1);
    this.onContact("walker", "coin", (_, coin) => coin.destroy());
  }

  onTick(): void {
    this.player.vx = Math.cos(this.elapsed / 2) * 250;
    keep(this, "walker", 0.5);
    keep(this, "chaser", 0.2);
    keep(this, "lift", 0.1);
    keep(this, "shot", 0.2, (place) => shoot(this, "shot", place));
    keep(this, "coin", 0.2);
  }
}
