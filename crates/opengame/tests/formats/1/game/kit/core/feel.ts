// Game feel, hung on events so that no rule has to think of it.
import type { SoundKey } from "./design";
import type { Entity } from "./entity";
import type { GameEvent } from "./events";
import type { BaseLevel } from "./level";

interface Feel {
  sound?: string;
  burst?: readonly [color: string, count: number];
  /** The burst is dust at the feet. */
  low?: boolean;
  shake?: number;
  hitStop?: number;
}

const FEELS: Readonly<Record<GameEvent, Feel>> = {
  collect: { sound: "collect", burst: ["#ffe27a", 10] },
  hurt: { sound: "hit", burst: ["#ffffff", 5] },
  defeat: { sound: "explode", burst: ["#ffffff", 16] },
  heal: { sound: "powerup", burst: ["#8dffa6", 12] },
  shoot: { sound: "shoot" },
  strike: { sound: "dash" },
  jump: { sound: "jump", burst: ["#ffffff", 4], low: true },
  land: { sound: "land", burst: ["#ffffff", 5], low: true },
  dash: { sound: "dash", burst: ["#cdeeff", 8] },
  bounce: { sound: "bounce" },
  unlock: { sound: "open", burst: ["#ffe27a", 16] },
  checkpoint: { sound: "powerup", burst: ["#8dffa6", 16] },
  respawn: { burst: ["#ffffff", 14] },
  phase: { sound: "explode", burst: ["#ff9a5c", 24], shake: 9, hitStop: 0.1 },
};
const PLAYER_HURT: Feel = { sound: "hurt", burst: ["#ff6b6b", 12], shake: 8, hitStop: 0.06 };

export function giveFeel(level: BaseLevel, event: GameEvent, entity: Entity): void {
  const feel = event === "hurt" && entity === level.findPlayer() ? PLAYER_HURT : FEELS[event];
  entity.lastEvents[event] = level.elapsed;
  if (!level.isOnScreen(entity)) return;
  if (feel.sound) level.sfx(feel.sound as SoundKey);
  if (feel.burst) level.fx.burst({ x: entity.x, y: feel.low ? entity.bottom : entity.y }, ...feel.burst);
  if (event === "defeat" && entity.visible) {
    const { x, y, texture, scaleY: scale, flipX } = entity;
    level.fx.add({ type: "topple", x, y, image: texture.key, scale, flipX, born: level.fx.now, life: 0.35 });
  }
  if (feel.shake) level.fx.shake(feel.shake);
  if (feel.hitStop) level.fx.hitStop(feel.hitStop);
}
