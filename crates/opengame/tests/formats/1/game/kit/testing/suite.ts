import type { RequirementId } from "../core/design";
import { running } from "../core/game";
import type { BaseLevel } from "../core/level";
import type { Step, Suite } from "../core/protocol";
import type { LevelClass, Session } from "../core/session";
import { handsOf, type Hands } from "./hands";
import { runScenario, type Tester } from "./tester";

export type Moves = Iterable<Step[]>;

export interface Tests<Level> {
  /** Arrange, act through inputs or by waiting, then expect. It proves nothing if it would pass with no time passing. */
  scenario(requirement: RequirementId, body: (t: Tester<Level>) => void): void;
  /** A generator that wins any level: `yield hands.tap("left")`. It may read the level, but never change it. Where it returns early, the search takes over. */
  pilot(fly: (level: Level, hands: Hands<Step[]>) => Moves): void;
}

const suite: Suite = { scenarios: [], pilot: null };
globalThis.opengameSuite = suite;

function session(): Session {
  if (!running.session) throw new Error("src/main.ts has not called startGame.");
  return running.session;
}

export function testsFor<Level extends BaseLevel>(_level: LevelClass<Level>): Tests<Level> {
  return {
    scenario: (requirement, body) => {
      suite.scenarios.push({ requirement, stack: new Error(requirement).stack ?? "", run: (play) => runScenario(session(), play, body) });
    },
    pilot: (fly) => {
      suite.pilot = function* (): Generator<Step> {
        for (const steps of fly(session().level as Level, handsOf(session(), (steps) => steps))) yield* steps;
      };
    },
  };
}
