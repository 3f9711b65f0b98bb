// Buttons are plain data, made anew whenever they are needed, so they can never disagree with the game's state.
import type { Box, SpriteKey } from "../design";
import type { Choice } from "../protocol";
import { POINTER, type Inputs } from "./inputs";

/** In screen pixels. It uses up a press, so read `controls.pointer` for anything that is dragged. */
export interface Button extends Box {
  label: string;
  /** A smaller second line. */
  detail?: string;
  sprite?: SpriteKey;
  enabled?: boolean;
  selected?: boolean;
  /** Only its hit area and focus ring: you draw it. */
  bare?: boolean;
  /** A KeyboardEvent.code that also presses it. */
  key?: string;
  onPress(): void;
}

const DIRECTIONS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function isEnabled(button: Button): boolean {
  return button.enabled !== false;
}

export function contains(box: Box, { x, y }: { x: number; y: number }): boolean {
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

export function clickOn({ x, y, width, height }: Box, weight = 1): Choice {
  const pointer = { x: Math.round(x + width / 2), y: Math.round(y + height / 2), down: true };
  return { keys: [], pointer, tap: true, ticks: [2, 6], weight };
}

/** Which of a screen's buttons has the focus, and what this tick's presses do to them. */
export class ButtonFocus {
  index = 0;
  /** Whether arrows and Enter have been used here. */
  shown: boolean;
  readonly #steerable: boolean;

  /** Arrows move the focus only where the game has no other use for them. */
  constructor(steerable: boolean, shown: boolean) {
    this.#steerable = steerable;
    this.shown = shown;
  }

  /** The button that was pressed in this tick, if any; its press is used up. */
  take(inputs: Inputs, buttons: readonly Button[]): Button | undefined {
    if (buttons.length === 0) return undefined;
    this.index = this.focusAmong(buttons);
    for (const code of inputs.pressed) {
      const button = this.#pressedBy(code, inputs, buttons);
      if (!button) continue;
      inputs.consume(code);
      return button;
    }
    return undefined;
  }

  focusAmong(buttons: readonly Button[]): number {
    const focused = buttons[this.index];
    return focused && isEnabled(focused) ? this.index : Math.max(0, buttons.findIndex(isEnabled));
  }

  #pressedBy(code: string, inputs: Inputs, buttons: readonly Button[]): Button | undefined {
    if (code === POINTER) return buttons.findLast((button) => contains(button, inputs.pointer));
    const hotkeyed = buttons.find(({ key }) => key === code);
    if (hotkeyed || !this.#steerable) return hotkeyed;
    const direction = DIRECTIONS[code];
    if (direction) this.#move(direction, buttons);
    return code === "Enter" || code === "NumpadEnter" ? buttons[this.index] : undefined;
  }

  #move([dx, dy]: readonly [number, number], buttons: readonly Button[]): void {
    const from = buttons[this.index];
    const wasShown = this.shown;
    this.shown = true;
    if (!from || !wasShown) return;
    let nearest = Infinity;
    buttons.forEach((button, index) => {
      const x = button.x + button.width / 2 - from.x - from.width / 2;
      const y = button.y + button.height / 2 - from.y - from.height / 2;
      const ahead = x * dx + y * dy;
      const distance = ahead + 3 * Math.abs(x * dy + y * dx);
      if (ahead > 1 && distance < nearest && isEnabled(button)) [nearest, this.index] = [distance, index];
    });
  }
}
