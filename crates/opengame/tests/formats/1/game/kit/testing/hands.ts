// A player's inputs, in the design's words, turned into the playtester's steps.
import { lookUp, TICKS_PER_SECOND, type Action, type Point } from "../core/design";
import { clickOn } from "../core/input/buttons";
import { POINTER } from "../core/input/inputs";
import type { Step } from "../core/protocol";
import type { Session } from "../core/session";

/** Whatever one call holds is let go in the next, unless that holds it too. Time passes in ticks of 1/60 s. */
export interface Hands<Result> {
  hold(actions: Action | readonly Action[], seconds: number): Result;
  /** Down for one tick, then up for one. */
  tap(actions: Action | readonly Action[]): Result;
  /** A key by its KeyboardEvent.code. */
  type(code: string): Result;
  wait(seconds: number): Result;
  /** Positions are in world pixels, and must be on screen. */
  click(at: Point): Result;
  /** Keeps the pointer there, with its button and any actions down or not. */
  point(at: Point, seconds: number, down?: boolean, actions?: readonly Action[]): Result;
  drag(from: Point, to: Point): Result;
  /** Clicks a button or a menu option, by its index or by a part of its label. */
  press(button: string | number): Result;
}

/** Thrown when a test asks for something that a player could not do now. */
export class Unmet extends Error {}

export function handsOf<Result>(session: Session, perform: (steps: Step[]) => Result): Hands<Result> {
  const ticksIn = (seconds: number): number => Math.max(1, Math.round(seconds * TICKS_PER_SECOND));
  const onScreen = ({ x, y }: Point, down: boolean): NonNullable<Step["pointer"]> => {
    const { worldView, zoom } = session.level?.cameras.main ?? { worldView: { x: 0, y: 0 }, zoom: 1 };
    return { x: Math.round((x - worldView.x) * zoom), y: Math.round((y - worldView.y) * zoom), down };
  };
  const holding = (actions: Action | readonly Action[], ticks: number): Step => {
    const codes = [actions].flat().map((action) => lookUp(session.design.controls, action, "action").keys[0] ?? POINTER);
    const pointer = codes.includes(POINTER) ? { pointer: { ...session.inputs.pointer, down: true } } : {};
    return { keys: codes.filter((code) => code !== POINTER), ticks, ...pointer };
  };
  const clicking = ({ x, y }: Point): Step[] => [true, false].map((down) => ({ keys: [], pointer: { x, y, down }, ticks: 1 }));
  const release = { keys: [], ticks: 1 };
  return {
    hold: (actions, seconds) => perform([holding(actions, ticksIn(seconds))]),
    tap: (actions) => perform([holding(actions, 1), release]),
    type: (code) => perform([{ keys: [code], ticks: 1 }, release]),
    wait: (seconds) => perform([{ keys: [], ticks: ticksIn(seconds) }]),
    click: (at) => perform(clicking(onScreen(at, true))),
    point: (at, seconds, down = false, actions = []) => perform([{ ...holding(actions, ticksIn(seconds)), pointer: onScreen(at, down) }]),
    drag: (from, to) => perform([onScreen(from, true), onScreen(to, true), onScreen(to, false)].map((pointer) => ({ keys: [], pointer, ticks: 2 }))),
    press: (wanted) => {
      const buttons = session.buttons();
      const named = (): (typeof buttons)[number] | undefined =>
        buttons.find(({ label }) => label === wanted) ?? buttons.find(({ label }) => label.includes(String(wanted)));
      const button = typeof wanted === "number" ? buttons[wanted] : named();
      if (!button) throw new Unmet(`There is no button "${wanted}" to press. On screen: ${buttons.map(({ label }) => `"${label}"`).join(", ") || "none"}.`);
      const waitOut = session.isHoldingBack || (session.level?.fx.frozenTicks ?? 0) > 0 ? [{ keys: [], ticks: 40 }] : [];
      return perform([...waitOut, ...clicking(clickOn(button).pointer ?? button)]);
    },
  };
}
