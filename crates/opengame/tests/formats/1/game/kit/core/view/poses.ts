// Animation for every entity, worked out from what it is doing. It is put on for one frame and taken off again.
import Phaser from "phaser";
import { Health } from "../behaviours/health";
import { Pickup } from "../behaviours/pickup";
import { Projectile } from "../behaviours/weapons";
import type { Entity } from "../entity";

/** 1 at the event, and 0 from `seconds` after it. */
function echo(entity: Entity, event: string, seconds: number): number {
  return Math.max(0, 1 - (entity.level.elapsed - (entity.lastEvents[event] ?? -Infinity)) / seconds);
}

/** Gives the function that undoes it. */
export function strikePose(entity: Entity, now: number, reducedMotion: boolean): () => void {
  const { y, scaleX, scaleY, rotation, alpha, tint, tintMode, flipY, originX, originY } = entity;
  const texture = entity.texture.key;
  const { level } = entity;
  const phase = now + (entity.home.x + entity.home.y) / 150;
  const isActor = entity.hitsWalls && entity.solid === "none" && !entity.find(Projectile) && entity.behaviours.length > 0;
  const airborne = entity.gravity !== 0 && !entity.blocked.down && !entity.blocked.up;
  const moving = Math.abs(entity.vx) + (entity.gravity === 0 ? Math.abs(entity.vy) : 0) > 20;

  const attacking = echo(entity, "strike", 0.2) + echo(entity, "shoot", 0.15);
  const poses = level.design.assets.poses[texture];
  // What cannot jump flaps or swims to stay up.
  const hovering = level.design.view === "side" && (airborne || entity.gravity === 0) && !poses?.jump;
  const pose = attacking > 0 && poses?.attack ? "attack" : airborne && !hovering ? "jump" : moving || hovering ? "move" : null;
  const frames = pose && poses?.[pose];
  const frame = frames?.[Math.floor(phase * 10) % frames.length];
  if (frame) entity.setTexture(frame);

  // Feet stay on the side of the hit box that it stands on.
  if (level.design.view === "side" && (flipY || entity.gravity < 0)) entity.setFlipY(true).setOrigin(originX, 1 - originY);

  if (!reducedMotion) {
    let stretch = 0.22 * (echo(entity, "jump", 0.25) - echo(entity, "land", 0.18) - echo(entity, "bounce", 0.25)) - 0.08 * attacking;
    if (entity.find(Pickup)) entity.y += Math.sin(phase * 3.2) * 4 - 3;
    else if (isActor && airborne) entity.rotation += Phaser.Math.Clamp(entity.vy / 4000, -0.16, 0.16) * (entity.flipX ? -1 : 1);
    else if (isActor && entity.gravity === 0 && level.design.view === "side") entity.y += Math.sin(phase * 5) * 4;
    else if (isActor && moving && !frame) {
      entity.rotation += Math.sin(phase * 14) * 0.08;
      entity.y -= Math.abs(Math.sin(phase * 14)) * 4;
    } else if (isActor) stretch += Math.sin(phase * 3) * 0.025;
    entity.setScale(scaleX / (1 + stretch), scaleY * (1 + stretch));
    // It squashes towards its feet.
    entity.y -= (entity.hitHeight / 2) * stretch;
  }

  const safeFor = (entity.find(Health)?.safeUntil ?? 0) - level.elapsed;
  if (echo(entity, "hurt", 0.1) > 0 && !level.outcome) entity.setTint(0xb04848).setTintMode(Phaser.TintModes.ADD);
  else if (safeFor > 0 && !level.outcome) entity.alpha *= reducedMotion ? 0.6 : 0.7 + 0.3 * Math.sin(safeFor * 18);

  return () => {
    if (frame) entity.setTexture(texture);
    entity.setY(y).setFlipY(flipY).setOrigin(originX, originY);
    entity.setScale(scaleX, scaleY).setRotation(rotation).setAlpha(alpha).setTint(tint).setTintMode(tintMode);
  };
}
