// Raw keys and the pointer, latched between ticks so that even the shortest tap is seen once.
import Phaser from "phaser";
import { HEIGHT, WIDTH, type Point } from "../design";

export type Device = "keyboard" | "touch" | "gamepad";
export const POINTER = "Pointer";
const SCROLLING_KEYS = /^(Arrow|Space$|Backspace$|Slash$|Quote$)/;

export class Inputs {
  readonly held: Set<string> = new Set();
  /** Keys that went down, or up, between the last two ticks. */
  pressed: string[] = [];
  released: string[] = [];
  readonly pointer: Point = { x: WIDTH / 2, y: HEIGHT / 2 };
  /** Whether the pointer has been used in this level. */
  pointerUsed = false;
  /** Whether a stick gives one arrow at a time. */
  fourWay = false;
  /** What the player used last, so that help names the right controls. */
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  #comingPresses: string[] = [];
  #comingReleases: string[] = [];

  listen(scene: Phaser.Scene): void {
    window.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      if (SCROLLING_KEYS.test(event.code)) event.preventDefault();
      this.device = "keyboard";
      this.set(event.code, true);
    });
    window.addEventListener("keyup", (event) => this.set(event.code, false));
    // A key that is let go in another window sends no keyup.
    window.addEventListener("blur", () => this.held.forEach((code) => this.set(code, false)));

    const { POINTER_MOVE, POINTER_DOWN, POINTER_UP, POINTER_UP_OUTSIDE } = Phaser.Input.Events;
    for (const name of [POINTER_MOVE, POINTER_DOWN, POINTER_UP, POINTER_UP_OUTSIDE]) {
      scene.input.on(name, (pointer: Phaser.Input.Pointer) => {
        // Whole pixels, so that a recorded run does not depend on the size of the window.
        this.point(Math.round(pointer.x), Math.round(pointer.y));
        if (name === POINTER_MOVE) return;
        this.device = pointer.wasTouch ? "touch" : "keyboard";
        this.set(POINTER, name === POINTER_DOWN);
      });
    }
  }

  set(code: string, down: boolean): void {
    if (down === this.held.has(code)) return;
    if (down) this.held.add(code);
    else this.held.delete(code);
    (down ? this.#comingPresses : this.#comingReleases).push(code);
  }

  point(x: number, y: number): void {
    this.pointer.x = x;
    this.pointer.y = y;
    this.pointerUsed = true;
  }

  /** Begins a tick. */
  sample(): void {
    if (this.pressed.length + this.#comingPresses.length > 0) [this.pressed, this.#comingPresses] = [this.#comingPresses, []];
    if (this.released.length + this.#comingReleases.length > 0) [this.released, this.#comingReleases] = [this.#comingReleases, []];
  }

  /** Makes a level begin the same way whatever came before it. Held keys stay held. */
  forget(): void {
    [this.pressed, this.released, this.#comingPresses, this.#comingReleases] = [[], [], [], []];
    this.point(WIDTH / 2, HEIGHT / 2);
    this.pointerUsed = false;
  }

  /** A press that a button has used is not also an action. */
  consume(code: string): void {
    this.pressed = this.pressed.filter((other) => other !== code);
    if (code === POINTER) this.held.delete(code);
  }
}
