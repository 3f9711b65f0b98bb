// How the design's actions fall on a stick and buttons. Touch, gamepad and the help on screen all follow it.
import type { ControlSpec } from "../design";
import { POINTER, type Device } from "./inputs";

export const PAD_BUTTONS: readonly { index: number; name: string }[] = [
  { index: 0, name: "A" },
  { index: 2, name: "X" },
  { index: 1, name: "B" },
  { index: 3, name: "Y" },
  { index: 4, name: "LB" },
  { index: 5, name: "RB" },
  { index: 6, name: "LT" },
  { index: 8, name: "Back" },
];

export interface Layout {
  /** The arrow keys that are some action's first key. */
  arrows: string[];
  buttons: { code: string; label: string }[];
  usesPointer: boolean;
}

export function layOut(controls: Readonly<Record<string, ControlSpec>>): Layout {
  const firsts = Object.values(controls).map(({ keys, label }) => ({ code: keys[0] ?? POINTER, label }));
  return {
    arrows: firsts.map(({ code }) => code).filter(isArrow),
    buttons: firsts.filter(({ code }) => !isArrow(code) && code !== POINTER),
    usesPointer: firsts.some(({ code }) => code === POINTER),
  };
}

export function isArrow(code: string): boolean {
  return code.startsWith("Arrow");
}

/** The arrow keys that a stick pushed this way stands for. */
export function arrowsOf(x: number, y: number, fourWay: boolean): string[] {
  // A direction counts within 45 or 67.5 degrees of its axis, which gives four or eight equal sectors.
  const least = Math.max(0.35, Math.hypot(x, y) * (fourWay ? Math.SQRT1_2 : 0.383));
  const pushes = { ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y };
  return Object.entries(pushes).flatMap(([code, push]) => (push > least ? [code] : []));
}

/** What to call a key on this device; null where a labelled button on screen already says it. */
export function nameOf(code: string, device: Device, layout: Layout): string | null {
  if (isArrow(code)) return code;
  if (code === POINTER) return { keyboard: "Mouse", touch: "Tap", gamepad: "RT" }[device];
  if (device === "keyboard") return code.replace(/^(Key|Digit)|(Left|Right)$/g, "");
  const place = layout.buttons.findIndex((button) => button.code === code);
  return device === "gamepad" ? (PAD_BUTTONS[place]?.name ?? null) : null;
}
