import { TowerDefenseLevel } from "@kit/tower_defense";
import { keep } from "./crowd";

export class Level extends TowerDefenseLevel {
  onStart(): void {
    keep(this, "archer", 0.06);
    keep(this, "mortar", 0.04);
  }

  onTick(): void {
    keep(this, "creep", 1, () => void this.release("creep", this.random.between(0, this.routes[0]?.length ?? 0)));
  }
}
