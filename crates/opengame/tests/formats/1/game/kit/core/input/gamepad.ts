// A gamepad presses the same keys as a keyboard would. Indices are those of the W3C standard mapping.
import Phaser from "phaser";
import { HEIGHT, WIDTH } from "../design";
import { POINTER, type Inputs } from "./inputs";
import { arrowsOf, PAD_BUTTONS, type Layout } from "./layout";

const [BUTTON_A, RIGHT_TRIGGER, START] = [0, 7, 9];
const DPAD = { ArrowUp: 12, ArrowDown: 13, ArrowLeft: 14, ArrowRight: 15 };
const CURSOR_SPEED = 700;

export class GamepadReader {
  #held = new Set<string>();
  /** What each button meant when it went down, so that leaving a menu with A does not also jump. */
  readonly #meanings = new Map<number, string>();
  readonly #inputs: Inputs;
  readonly #layout: Layout;

  constructor(inputs: Inputs, layout: Layout) {
    this.#inputs = inputs;
    this.#layout = layout;
  }

  poll(inMenu: boolean, seconds: number): void {
    const pad = connectedPad();
    const held = new Set(pad ? this.#codes(pad, inMenu, seconds) : []);
    for (const code of this.#held) if (!held.has(code)) this.#inputs.set(code, false);
    for (const code of held) if (!this.#held.has(code)) this.#inputs.set(code, true);
    if (held.size > 0) this.#inputs.device = "gamepad";
    this.#held = held;
  }

  #codes(pad: Gamepad, inMenu: boolean, seconds: number): string[] {
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad.axes;
    const leftStickPoints = !inMenu && this.#layout.usesPointer && this.#layout.arrows.length === 0;
    this.#moveCursor(leftStickPoints ? leftX + rightX : rightX, leftStickPoints ? leftY + rightY : rightY, seconds);

    pad.buttons.forEach(({ pressed }, index) => {
      if (!pressed) this.#meanings.delete(index);
      else if (!this.#meanings.has(index)) this.#meanings.set(index, this.#meaning(index, inMenu, leftStickPoints));
    });
    return [...(leftStickPoints ? [] : arrowsOf(leftX, leftY, inMenu || this.#inputs.fourWay)), ...this.#meanings.values()].filter(Boolean);
  }

  #meaning(index: number, inMenu: boolean, pointing: boolean): string {
    if (index === START) return "Escape";
    if (index === RIGHT_TRIGGER) return POINTER;
    const arrow = Object.entries(DPAD).find(([, button]) => button === index)?.[0];
    const action = inMenu ? undefined : this.#layout.buttons[PAD_BUTTONS.findIndex((button) => button.index === index)];
    return arrow ?? action?.code ?? (index !== BUTTON_A ? "" : pointing ? POINTER : "Enter");
  }

  #moveCursor(x: number, y: number, seconds: number): void {
    if (Math.hypot(x, y) < 0.25) return;
    const { pointer } = this.#inputs;
    const moved = (from: number, push: number, limit: number): number =>
      Math.round(Phaser.Math.Clamp(from + push * CURSOR_SPEED * seconds, 0, limit));
    this.#inputs.point(moved(pointer.x, x, WIDTH), moved(pointer.y, y, HEIGHT));
    this.#inputs.device = "gamepad";
  }
}

function connectedPad(): Gamepad | undefined {
  try {
    return navigator.getGamepads().find((pad) => pad?.connected) ?? undefined;
  } catch {
    // A frame without the gamepad permission throws.
    return undefined;
  }
}
