import Phaser from "phaser";
import { HEIGHT, WIDTH, type Point } from "./design";
import type { BaseLevel } from "./level";

/** Eases the camera to a target. A map smaller than the screen is centred, or stands on its foot in the side view. */
export function follow(level: BaseLevel, target: Point | null, easing: number): void {
  const camera = level.cameras.main;
  const { terrain } = level;
  const within = (wanted: number, view: number, world: number, ifSmall: number): number =>
    world <= view ? ifSmall : Phaser.Math.Clamp(wanted, view / 2, world - view / 2);
  const [viewWidth, viewHeight] = [WIDTH / camera.zoom, HEIGHT / camera.zoom];
  const restingY = level.design.view === "side" ? terrain.height - viewHeight / 2 : terrain.height / 2;
  const x = within(target?.x ?? 0, viewWidth, terrain.width, terrain.width / 2);
  const y = within(target?.y ?? terrain.height, viewHeight, terrain.height, restingY);
  camera.scrollX += (x - WIDTH / 2 - camera.scrollX) * easing;
  camera.scrollY += (y - HEIGHT / 2 - camera.scrollY) * easing;
}
