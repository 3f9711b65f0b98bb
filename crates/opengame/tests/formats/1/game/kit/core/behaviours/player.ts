import { Behaviour } from "../behaviour";

export class Player extends Behaviour {
  /** @internal */
  override onAdd(): void {
    this.level.playerEntity = this.entity;
    this.level.cameraTarget = this.entity;
    this.entity.hitsWalls = true;
    this.entity.setDepth(2);
  }
}
