import type Phaser from "phaser";
import { lookUp, type Action, type ControlSpec, type Point } from "../design";
import { POINTER, type Inputs } from "./inputs";

/** The actions that some level has asked about; one that is never asked about does nothing. */
export const actionsRead: Set<string> = new Set();

/** The design's actions, on keyboard, mouse, touch and gamepad alike. */
export class Controls {
  readonly #inputs: Inputs;
  readonly #specs: Readonly<Record<string, ControlSpec>>;
  readonly #scene: Phaser.Scene;

  /** @internal */
  constructor(inputs: Inputs, specs: Readonly<Record<string, ControlSpec>>, scene: Phaser.Scene) {
    this.#inputs = inputs;
    this.#specs = specs;
    this.#scene = scene;
  }

  down(action: Action): boolean {
    for (const code of this.#keys(action)) if (this.#inputs.held.has(code)) return true;
    return this.pressed(action);
  }

  /** True for one tick. */
  pressed(action: Action): boolean {
    return this.#among(this.#inputs.pressed, action);
  }

  released(action: Action): boolean {
    return this.#among(this.#inputs.released, action);
  }

  /** True when pressed, then every `interval` seconds once held for `delay`. */
  repeats(action: Action, delay = 0.18, interval = 0.05): boolean {
    const now = this.#scene.time.now / 1000;
    const pressed = this.pressed(action);
    if (!pressed && !(this.down(action) && now >= (this.#nextRepeat.get(action) ?? Infinity))) return false;
    this.#nextRepeat.set(action, now + (pressed ? delay : interval));
    return true;
  }
  readonly #nextRepeat = new Map<string, number>();

  /** -1, 0 or 1. */
  axis(negative: Action, positive: Action): number {
    return Number(this.down(positive)) - Number(this.down(negative));
  }

  /** In world pixels; null until it has been used in this level. */
  get pointer(): (Point & { down: boolean; pressed: boolean; released: boolean }) | null {
    const inputs = this.#inputs;
    if (!inputs.pointerUsed) return null;
    for (const [action, { keys }] of Object.entries(this.#specs)) if (keys.includes(POINTER)) actionsRead.add(action);
    const { worldView, zoom } = this.#scene.cameras.main;
    return {
      x: worldView.x + inputs.pointer.x / zoom,
      y: worldView.y + inputs.pointer.y / zoom,
      down: inputs.held.has(POINTER),
      pressed: inputs.pressed.includes(POINTER),
      released: inputs.released.includes(POINTER),
    };
  }

  /** The KeyboardEvent.code of each key pressed in this tick, for typing games. */
  get typed(): readonly string[] {
    return this.#inputs.pressed;
  }

  #among(codes: readonly string[], action: Action): boolean {
    const keys = this.#keys(action);
    return codes.length > 0 && keys.some((code) => codes.includes(code));
  }

  #keys(action: Action): readonly string[] {
    let keys = this.#knownKeys.get(action);
    if (!keys) {
      keys = lookUp(this.#specs, action, "action").keys;
      this.#knownKeys.set(action, keys);
      actionsRead.add(action);
    }
    return keys;
  }
  readonly #knownKeys = new Map<string, readonly string[]>();
}
