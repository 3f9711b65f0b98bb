import { TICK_SECONDS, TICKS_PER_SECOND, type Action, type LevelId, type LevelProps, type Store } from "../core/design";
import type { BaseLevel } from "../core/level";
import type { JsonObject, Step, Verdict } from "../core/protocol";
import type { Session } from "../core/session";
import { handsOf, Unmet, type Hands } from "./hands";

/** What replaces the level's own, for this scenario only. */
export interface Arrangement {
  map?: readonly string[];
  props?: Partial<LevelProps>;
  store?: Partial<Store>;
}

export interface Tester<Level> extends Hands<void> {
  /** Starts a level afresh: the first, by default. Arrange it further by changing what this returns. */
  start(level?: LevelId, arrangement?: Arrangement): Level;
  /** The present attempt; another one after "Try again" or "Continue". */
  readonly level: Level;
  /** Plays, holding any actions, until the condition holds. It is an expectation: it fails if the time runs out. */
  until(condition: () => unknown, what: string, seconds?: number, holding?: Action | readonly Action[]): void;
  expect(condition: unknown, what: string): void;
  /** Compares as JSON. */
  equal<Value>(actual: Value, expected: Value, what: string): void;
}

/** It also ends a loop that waits for something in the control run, where no time passes. */
const LONGEST_SCENARIO = 20 * 60 * TICKS_PER_SECOND;

export function runScenario<Level extends BaseLevel>(session: Session, play: (step: Step) => void, body: (t: Tester<Level>) => void): Verdict {
  let expectations = 0;
  let ticks = 0;
  const current = (): Level => session.level as Level;
  const expect = (condition: unknown, what: string): void => {
    expectations++;
    if (!condition) throw new Unmet(`Expected: ${what}. ${describe(current())}`);
  };
  const hands = handsOf(session, (steps) => {
    for (const step of steps) {
      ticks += step.ticks;
      if (ticks > LONGEST_SCENARIO) throw new Unmet("The scenario was still playing after 20 minutes of game time.");
      play(step);
    }
  });
  const start = (id?: LevelId, { map, props, store }: Arrangement = {}): Level => {
    const index = id === undefined ? 0 : session.design.levels.findIndex((level) => level.id === id);
    const spec = session.specAt(index);
    for (const code of session.inputs.held) session.inputs.set(code, false);
    const stranger = Array.from(map?.join("") ?? "").find((mark) => mark !== "." && mark !== " " && !(mark in session.design.legend));
    if (stranger && !spec.map.join("").includes(stranger)) throw new Unmet(`The map has "${stranger}", which is not in the design's legend.`);
    session.begin(index, store as JsonObject, { ...spec, map: map ?? spec.map, props: { ...spec.props, ...props } as LevelProps });
    return current();
  };
  const tester: Tester<Level> = {
    ...hands,
    start,
    get level(): Level {
      return current();
    },
    until: (condition, what, seconds = 5, holding = []) => {
      for (let tick = 0; tick < seconds * TICKS_PER_SECOND && !condition(); tick++) hands.hold(holding, TICK_SECONDS);
      expect(condition(), `${what}, within ${seconds} s`);
    },
    expect,
    equal: (actual, expected, what) => {
      const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
      expect(got === wanted, `${what} to be ${wanted}, but it is ${got}`);
    },
  };
  try {
    start();
    body(tester);
    return { expectations, failure: null };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    return { expectations, failure: { message: error.message, stack: error.stack ?? "", thrown: !(error instanceof Unmet) } };
  }
}

/** The commonest reasons for a failed expectation are visible here: the level ended, a menu is up, or the player is elsewhere. */
function describe(level: BaseLevel | null): string {
  if (!level) return "No level is running.";
  const player = level.playerEntity;
  const facts = [
    level.outcome && `the level is ${level.outcome}${level.outcomeMessage && ` ("${level.outcomeMessage}")`}`,
    level.menu && `the menu "${level.menu.title}" is open`,
    player && `the player is at x ${Math.round(player.x)}, y ${Math.round(player.y)}`,
    `the score is ${level.store.score}`,
    ...level.hudItems.map(({ label, value }) => `${label} shows ${value()}`),
  ];
  return `After ${level.elapsed.toFixed(2)} s, ${facts.filter(Boolean).join("; ")}.`;
}
