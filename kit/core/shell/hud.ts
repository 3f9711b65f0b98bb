// The bar along the top of the screen.
import { Health } from "../behaviours/health";
import { lookUp, WIDTH, type Box, type EntityKey, type SpriteKey } from "../design";
import type { BaseLevel, HudItem } from "../level";
import type { Pen } from "../view/pen";
import { toastOf } from "../view/sparks";
import { drawHeart } from "./widgets";

export const PAUSE_BUTTON: Box = { x: WIDTH - 62, y: 10, width: 48, height: 46 };
const [TOP, CHIP_HEIGHT, MIDDLE, GAP] = [10, 46, 33, 8];
const MOST_HEARTS = 8;
const LEAST_ROOM_FOR_A_NAME = 226;

function itemsOf(level: BaseLevel): HudItem[] {
  const iconOf = (kind: string): string => lookUp(level.design.entities, kind, "entity").sprite;
  const tallies = Array.from(level.tallied, (kind) => {
    const total = level.population.spawned[kind] ?? 0;
    return { label: "", icon: iconOf(kind), value: () => `${total - level.all(kind).length}/${total}` };
  });
  const carried = Object.keys(level.store.items).filter((kind) => level.inventory.count(kind as EntityKey) > 0);
  const items = carried.map((kind) => ({ label: "", icon: iconOf(kind), value: () => level.inventory.count(kind as EntityKey) }));
  const ownsScore = level.hudItems.some(({ label }) => label.toLowerCase() === level.words.score.toLowerCase());
  const score = level.store.score === 0 || ownsScore ? [] : [{ label: level.words.score, icon: undefined, value: () => level.store.score }];
  return [...tallies, ...items, ...level.hudItems, ...score];
}

function drawHealth(pen: Pen, health: Health, x: number): number {
  const asHearts = health.options.points <= MOST_HEARTS;
  const width = asHearts ? Math.ceil(health.options.points) * 33 + 20 : 210;
  pen.panel({ x, y: TOP, width, height: CHIP_HEIGHT }, 1);
  for (let heart = 0; heart < (asHearts ? health.options.points : 1); heart++) drawHeart(pen, x + 26 + heart * 33, MIDDLE, heart < health.points);
  if (!asHearts) pen.bar({ x: x + 48, y: MIDDLE - 9, width: 148, height: 18 }, health.share, "#ff5470");
  return width;
}

function drawItem(pen: Pen, { label, icon, value }: HudItem, x: number): number {
  const shown = value();
  const words = `${label} ${typeof shown === "number" ? Math.round(shown * 10) / 10 : shown}`.trim();
  const indent = icon ? 50 : 16;
  const width = indent + 16 + pen.text(words, x + indent, MIDDLE, { size: 23, color: pen.palette.text, align: "left", outline: false });
  pen.under(() => pen.panel({ x, y: TOP, width, height: CHIP_HEIGHT }, 1));
  if (icon) pen.spriteIn(icon as SpriteKey, { x: x + 11, y: TOP + 7, width: 32, height: 32 });
  return width;
}

/** Gives the room that is left, between the last value and the pause button. */
export function drawHud(pen: Pen, level: BaseLevel): Box {
  let x = 14;
  const health = level.playerEntity?.find(Health);
  if (health) x += drawHealth(pen, health, x) + GAP;
  for (const item of itemsOf(level)) x += drawItem(pen, item, x) + GAP;
  pen.panel(PAUSE_BUTTON, 1);
  for (const offset of [15, 27]) pen.rect({ x: PAUSE_BUTTON.x + offset, y: MIDDLE - 10, width: 6, height: 20 }, { fill: pen.palette.text, radius: 2 });
  return { x, y: TOP, width: PAUSE_BUTTON.x - GAP - x, height: CHIP_HEIGHT };
}

export function drawLevelName(pen: Pen, level: BaseLevel, room: Box): void {
  if (room.width <= LEAST_ROOM_FOR_A_NAME) return;
  const { length } = level.design.levels;
  const name = length > 1 ? `${level.levelIndex + 1}/${length}  ${level.spec.name}` : level.spec.name;
  const style = { size: 21, align: "right", color: pen.palette.text, outline: false } as const;
  const width = pen.textIn(name, { x: room.x + 16, y: TOP + 4, width: room.width - 32, height: 38 }, style) + 32;
  pen.under(() => pen.panel({ x: room.x + room.width - width, y: TOP, width, height: CHIP_HEIGHT }, 1));
}

export function drawToast(pen: Pen, level: BaseLevel): void {
  const toast = toastOf(level.fx);
  if (!toast) return;
  const { text, alpha } = toast;
  pen.passing = true;
  const width = pen.textIn(text, { x: 120, y: 76, width: WIDTH - 240, height: 42 }, { color: pen.palette.text, outline: false, alpha }) + 44;
  pen.under(() => pen.panel({ x: (WIDTH - width) / 2, y: 72, width, height: 50 }, alpha));
}
