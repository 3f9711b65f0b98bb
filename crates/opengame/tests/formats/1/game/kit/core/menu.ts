import { HEIGHT, WIDTH, type Box, type EntityKey, type SpriteKey } from "./design";
import type { Button } from "./input/buttons";
import type { BaseLevel } from "./level";

export interface MenuOption {
  label: string;
  detail?: string;
  sprite?: SpriteKey;
  enabled?: boolean;
  /** The menu has closed by then. */
  onPick?(): void;
}

/** With sprites, up to 6 options are cards in a row; without, up to 15 are a list. */
export interface Menu {
  title: string;
  text?: string;
  /** Makes it a dialogue box at the foot of the screen. */
  portrait?: SpriteKey;
  options: readonly MenuOption[];
}

export interface MenuLayout {
  panel: Box;
  title: Box;
  text: Box;
  buttons: Button[];
}

const GAP = 14;
const PADDING = 28;

/** An estimate: the text shrinks to fit if it is short. */
function linesIn(text: string, width: number): number {
  return text.split("\n").reduce((lines, line) => lines + Math.max(1, Math.ceil((line.length * 12) / width)), 0);
}

export function layOutMenu(menu: Menu, close: () => void): MenuLayout {
  const { options, portrait } = menu;
  const cards = options.some(({ sprite }) => sprite);
  const across = cards ? options.length : options.length > 8 ? 3 : options.length > 4 || (portrait && options.length > 1) ? 2 : 1;
  const width = portrait ? 1080 : cards ? Math.min(1200, Math.max(640, across * 250 + PADDING * 2)) : Math.min(1200, across * 300 + 380);
  const rowHeight = cards ? 210 : options.some(({ detail }) => detail) ? 72 : 56;
  const textHeight = menu.text ? Math.min(260, Math.max(100, 34 * linesIn(menu.text, width - (portrait ? 246 : 56)))) : 0;
  const height = PADDING * 2 + 48 + textHeight + Math.ceil(options.length / across) * (rowHeight + GAP);
  const panel = { x: (WIDTH - width) / 2, y: portrait ? HEIGHT - height - 20 : (HEIGHT - height) / 2, width, height };

  const indent = portrait ? 190 : 0;
  const inner = { x: panel.x + PADDING + indent, width: width - PADDING * 2 - indent };
  const buttonWidth = Math.min(cards ? 236 : portrait && across === 1 ? 260 : Infinity, (inner.width - GAP * (across - 1)) / across);
  const spare = inner.width - across * (buttonWidth + GAP) + GAP;
  const buttons = options.map((option, index) => ({
    ...option,
    x: inner.x + (portrait ? spare : spare / 2) + (index % across) * (buttonWidth + GAP),
    y: panel.y + PADDING + 48 + textHeight + GAP + Math.floor(index / across) * (rowHeight + GAP),
    width: buttonWidth,
    height: rowHeight,
    key: `Digit${index + 1}`,
    onPress: (): void => {
      close();
      option.onPick?.();
    },
  }));
  const title = { ...inner, y: panel.y + PADDING - 6, height: 48 };
  return { panel, title, text: { ...inner, y: title.y + 54, height: textHeight }, buttons };
}

export interface Ware {
  label: string;
  price: number;
  sprite?: SpriteKey;
  detail?: string;
  /** Default: always. */
  inStock?(): boolean;
  onBuy(): void;
}

/** Sells for an inventory item, and stays open until the player leaves. */
export function openShop(level: BaseLevel, title: string, currency: EntityKey, wares: readonly Ware[], onLeave?: () => void): void {
  const purse = level.inventory.count(currency);
  const offers = wares.map((ware): MenuOption => {
    const inStock = ware.inStock?.() ?? true;
    return {
      label: ware.label,
      sprite: ware.sprite,
      detail: [ware.detail, inStock ? level.words.costs(ware.price) : level.words.soldOut].filter(Boolean).join("\n"),
      enabled: inStock && purse >= ware.price,
      onPick: () => {
        level.inventory.take(currency, ware.price);
        ware.onBuy();
        openShop(level, title, currency, wares, onLeave);
      },
    };
  });
  level.ask({ title: `${title} (${level.words.youHave(purse)})`, options: [...offers, { label: level.words.leave, onPick: onLeave }] });
}
