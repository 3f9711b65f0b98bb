// How fighters look, and how they show what happens to them.
import { WIDTH, type Box, type SoundKey } from "../core/design";
import type { BaseLevel } from "../core/level";
import type { Pen } from "../core/view/pen";
import { stacksOf, type Fighter, type Result } from "./battle";
import { centreOf, row } from "./layout";
import { drawMeter } from "./widgets";
import { wordsOf } from "./words";

/** A fighter's place on screen, and when by the effects' clock it last struck and was struck. */
export interface Figure {
  box: Box;
  struck: number;
  hurt: number;
}

const COLORS: Readonly<Record<Result["kind"], string>> = {
  damage: "#ff6b6b",
  block: "#8fd8ff",
  heal: "#8dffa6",
  poison: "#b5e853",
  regen: "#8dffa6",
  weak: "#d3b3ff",
  exposed: "#ffb35c",
  stun: "#ffe27a",
  strength: "#ff9db1",
};
const [BAR, CHIP, ECHO_SECONDS] = [32, 30, 0.3];

export function drawFigure(pen: Pen, level: BaseLevel, who: Fighter, { box, struck, hurt }: Figure): void {
  const { now } = level.fx;
  const echo = (since: number): number => Math.sin(Math.PI * Math.min(1, (now - since) / ECHO_SECONDS));
  const { x: middle } = centreOf(box);
  const forward = middle > WIDTH / 2 ? -1 : 1;
  const floor = box.y + box.height - BAR - CHIP - 34;
  const side = Math.min(box.width * 0.8, floor - box.y);
  const x = middle - side / 2 + forward * (70 * echo(struck) - 18 * echo(hurt));
  const y = floor - side + (who.health > 0 ? Math.sin(now * 2.4 + forward) * 3 : 0);
  const mound = `floor:${level.spec.setting}:mound`;
  if (mound in level.design.assets.images) pen.image(mound, middle, floor - 6).setOrigin(0.5, 0.35).setScale(Math.min(1, (box.width + 40) / 320));
  pen.rect({ x: middle - side * 0.36, y: floor - 10, width: side * 0.72, height: 16 }, { fill: "#000000", alpha: 0.22, radius: 8 });
  const look = { flipX: forward < 0, alpha: who.health > 0 ? 1 : 0.4, tint: echo(hurt) > 0.1 ? COLORS.damage : undefined };
  pen.spriteIn(who.sprite, { x, y, width: side, height: side }, look);

  const bar = { x: box.x + box.width * 0.08, y: floor + 30, width: box.width * 0.84, height: BAR };
  drawMeter(pen, bar, `${who.name}  ${who.health}/${who.maxHealth}`, who.health / who.maxHealth, "#f0506e");
  const words = wordsOf(level.design);
  const marks = [...(who.block > 0 ? [["block", who.block] as const] : []), ...stacksOf(who.statuses)];
  for (const [[kind, amount], chip] of row({ ...box, y: bar.y + BAR + 6, height: CHIP }, marks, 130)) {
    pen.rect(chip, { fill: COLORS[kind], stroke: pen.palette.ink, lineWidth: 2, radius: 10 });
    pen.textIn(`${words[kind]} ${amount}`, chip, { size: 20, color: pen.palette.ink, outline: false });
  }
}

/** `order` keeps the numbers of one move apart. */
export function showResult(level: BaseLevel, { kind, amount }: Result, figure: Figure, order: number): void {
  const { x, y } = centreOf(figure.box);
  const words = wordsOf(level.design);
  const isWound = kind === "damage" && amount > 0;
  const text = kind !== "damage" ? `${words[kind]} +${amount}` : isWound ? `-${amount}` : words.block;
  level.fx.float({ x, y: y - 110 + order * 30 }, text, kind === "damage" ? "#ffffff" : COLORS[kind]);
  level.fx.burst({ x, y: y - 30 }, COLORS[kind], isWound ? 22 : 10);
  level.sfx((isWound ? "hit" : kind === "damage" || kind === "block" ? "bounce" : "powerup") as SoundKey);
  if (!isWound) return;
  figure.hurt = level.fx.now;
  level.fx.shake(Math.min(9, 2 + amount / 3));
}
