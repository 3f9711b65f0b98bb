// Plays a game that speaks the kit's protocol.
import { pass, real, TICK_MS } from "./clock";
import { Easel } from "./easel";
import { engine, whileDrawing } from "./engine";
import { hold } from "./input";
import type { Choice, JsonObject, Probe, ScenarioEntry, Screen, Step, Verdict } from "./protocol";
import { journal, sight } from "./sightings";
import { watchButtons } from "./watch/buttons";
import { watchNumbers } from "./watch/objects";
import { crashes, sightCrash } from "./watch/page";
import { noteHotkeys, watchPrompts } from "./watch/prompts";
import { look, noteRestart } from "./watch/screen";
import { countTick, OutOfMemory } from "./work";

export interface Start {
  level: number;
  store: JsonObject | null;
}

export interface Standing {
  screen: Screen | "crashed";
  level: number;
  /** Ticks played in this call. */
  ticks: number;
}

/** One turn of a rollout. Both numbers are from 0 up to 1. */
type Die = [pick: number, length: number, repeatIfBetter: boolean];

interface Rollout {
  start: Start;
  prefix: Step[];
  dice: Die[];
  /** Multiplies the weight of a choice, by its name. */
  bias: Record<string, number>;
  /** It ends after this many ticks without new progress. */
  patience: number;
  watch: boolean;
}

export interface Recording {
  /** Null begins at the title screen. */
  level: number | null;
  leadIn: Step[];
  run: Step[];
}

interface Move {
  choice: string;
  steps: Step[];
  cell: string;
  progress: number;
}

/** Laying out a screen costs as much as a second of play, and most of what can be wrong with one shows early. */
const LOOKS = { earlyTicks: 300, early: 60, later: 180 };
let ticksSinceLook = 0;
let crashesAtRestart = 0;
const TICKS_BETWEEN_POSES = 15;
let easel: Easel | undefined;

export function probe(): Probe {
  if (!globalThis.opengameProbe) throw new Error("This is not a game made with the kit.");
  return globalThis.opengameProbe;
}

function collectFaults(): void {
  for (const { rule, message, stack } of probe().takeFaults()) {
    // The subject is the key that it names, so that the driver's own watch does not report that again.
    sight(rule === "listener-leak" ? "warning" : "error", rule, message, { stack, subject: /"(.*?)"/.exec(message)?.[1] ?? message });
  }
}

/** Runs game code, and says how things stand after it. */
export function attempt(act: () => void): Standing {
  const played = (): number => journal.steps.reduce((sum, { ticks }) => sum + ticks, 0);
  const [crashesBefore, journalBefore, ticksBefore] = [crashes.count, journal.steps, played()];
  try {
    act();
  } catch (error) {
    if (error instanceof OutOfMemory) throw error;
    sightCrash(error);
  }
  collectFaults();
  const ticks = played() - (journal.steps === journalBefore ? ticksBefore : 0);
  return { screen: crashes.count > crashesBefore ? "crashed" : probe().screen(), level: probe().levelIndex(), ticks };
}

function inspect(): void {
  ticksSinceLook = 0;
  if (probe().screen() === "playing") watchNumbers(probe().state(), "");
  probe().draw(false);
  watchPrompts(look());
  if (probe().hasHotkeys?.()) noteHotkeys();
  watchButtons(probe().strayButtons?.() ?? []);
}

/** In a browser the first throw would have been the last frame. */
export function hasCrashed(): boolean {
  return crashes.count > crashesAtRestart;
}

function isOver(): boolean {
  const screen = probe().screen();
  return screen === "won" || screen === "lost" || screen === "ending";
}

/** Returns the part of the step that was played. */
export function apply(step: Step, watch: boolean, stopAtEnd: boolean, afterTick?: () => void): Step {
  const played = { ...step, ticks: 0 };
  journal.steps.push(played);
  hold(step);
  while (played.ticks < step.ticks && !(stopAtEnd && isOver())) {
    played.ticks += 1;
    countTick();
    pass(TICK_MS);
    probe().tick();
    afterTick?.();
    if (watch && ++ticksSinceLook >= (probe().levelTicks() <= LOOKS.earlyTicks ? LOOKS.early : LOOKS.later)) inspect();
  }
  collectFaults();
  return played;
}

function reset(): void {
  hold({ keys: [] });
  noteRestart();
  crashesAtRestart = crashes.count;
  journal.steps = [];
  ticksSinceLook = 0;
}

function restart({ level, store }: Start): void {
  reset();
  probe().startLevel(level, store ?? undefined);
}

export function play({ start, steps, stopAtEnd }: { start: Start | null; steps: Step[]; stopAtEnd: boolean }): Standing {
  return attempt(() => {
    if (start) restart(start);
    for (const step of steps) if (!(stopAtEnd && isOver())) apply(step, true, stopAtEnd);
    inspect();
  });
}

/** Puts the player onto and beside one entity of each kind, for the contacts that play seldom makes. */
export function meetEveryKind(start: Start): void {
  let kinds: string[] = [];
  attempt(() => {
    restart(start);
    kinds = probe().kinds?.() ?? [];
  });
  for (const kind of kinds) {
    for (const from of ["above", "beside"] as const) {
      try {
        restart(start);
        apply({ keys: [], ticks: 2 }, false, true);
        probe().meet?.(kind, from);
        apply({ keys: [], ticks: 12 }, false, true);
      } catch (error) {
        if (error instanceof OutOfMemory) throw error;
        // Only a warning: no player may be able to get there so early.
        const message = `The game threw ${String(error)} when the player was put ${from} "${kind}" at the start of the level.`;
        sight("warning", "contact-throws", message, { stack: error instanceof Error ? error.stack : "", subject: String(error) });
      }
    }
  }
}

/** Plays a run, and finds the tick at which a picture would show the most. Of equals, it is the nearest to the middle. */
export function rehearse({ start, steps }: { start: Start; steps: Step[] }): Standing & { liveliest: number } {
  const total = steps.reduce((sum, { ticks }) => sum + ticks, 0);
  let [played, best] = [0, { tick: Math.floor(total / 2), score: -Infinity }];
  const weigh = (): void => {
    const share = ++played / total;
    if (played % TICKS_BETWEEN_POSES !== 0 || share < 0.2 || share > 0.85 || isOver()) return;
    const score = (probe().liveliness?.() ?? 0) - 3 * Math.abs(share - 0.5);
    if (score > best.score) best = { tick: played, score };
  };
  const standing = attempt(() => {
    restart(start);
    for (const step of steps) if (!isOver()) apply(step, true, true, weigh);
    inspect();
  });
  return { ...standing, liveliest: best.tick < played ? best.tick : Math.floor(played / 2) };
}

function nameOf({ keys, pointer, tap }: Choice): string {
  return `${keys.join("+")}${pointer ? `@${pointer.x},${pointer.y},${pointer.down}` : ""}${tap ? "!" : ""}`;
}

function choose(choices: readonly Choice[], pick: number, bias: Record<string, number>): Choice {
  const weights = choices.map((choice) => choice.weight * (bias[nameOf(choice)] ?? 1));
  let left = pick * weights.reduce((sum, weight) => sum + weight, 0);
  return choices.find((_, index) => (left -= weights[index] ?? 0) < 0) ?? { keys: [], tap: false, ticks: [10, 30], weight: 1 };
}

export function stepsOf({ keys, pointer, tap, ticks: [fewest, most] }: Choice, length: number): Step[] {
  const ticks = Math.max(1, Math.floor(fewest + length * (most - fewest + 1)));
  const at = pointer && { x: Math.round(pointer.x), y: Math.round(pointer.y), down: pointer.down };
  return tap ? [{ keys, pointer: at, ticks: 1 }, { keys: [], ticks: Math.max(1, ticks - 1) }] : [{ keys, pointer: at, ticks }];
}

function measureProgress(): number {
  const progress = probe().progress();
  if (Number.isNaN(progress) && !watchNumbers(probe().state(), "")) watchNumbers(progress, "progress()");
  return Number.isFinite(progress) ? progress : -Number.MAX_SAFE_INTEGER;
}

/** Replays a prefix, then plays whichever choices the dice pick. The first move is where the prefix ends. */
export function rollout({ start, prefix, dice, bias, patience, watch }: Rollout): Standing & { moves: Move[] } {
  const moves: Move[] = [];
  const standing = attempt(() => {
    restart(start);
    for (const step of prefix) apply(step, false, true);
    if (isOver()) return;
    let best = measureProgress();
    moves.push({ choice: "", steps: [], cell: probe().cell(), progress: best });
    let [ticksSinceBest, helped] = [0, ""];
    for (const [pick, length, repeatIfBetter] of dice) {
      if (isOver() || ticksSinceBest > patience) break;
      const choices = probe().choices();
      const choice = (repeatIfBetter && helped && choices.find((other) => nameOf(other) === helped)) || choose(choices, pick, bias);
      const steps = stepsOf(choice, length).map((step) => apply(step, watch, true));
      const before = moves.at(-1)?.progress ?? best;
      const [cell, progress] = isOver() ? ["", before] : [probe().cell(), measureProgress()];
      moves.push({ choice: nameOf(choice), steps, cell, progress });
      helped = progress > before ? nameOf(choice) : "";
      ticksSinceBest = progress > best ? 0 : steps.reduce((sum, { ticks }) => sum + ticks, ticksSinceBest);
      best = Math.max(best, progress);
    }
    if (watch) inspect();
  });
  return { ...standing, moves };
}

/** Null when the game has no pilot. */
export function pilot({ start, mostTicks }: { start: Start; mostTicks: number }): (Standing & { steps: Step[] }) | null {
  const fly = globalThis.opengameSuite?.pilot;
  if (!fly) return null;
  const standing = attempt(() => {
    restart(start);
    const steps = fly();
    for (let left = mostTicks; left > 0 && !isOver(); ) {
      const next = steps.next();
      // A win often comes a moment after the last input.
      const { keys, pointer, ticks } = next.done ? { keys: [], pointer: undefined, ticks: 180 } : next.value;
      const at = pointer && { x: Math.round(pointer.x), y: Math.round(pointer.y), down: pointer.down };
      left -= apply({ keys: [...keys], pointer: at, ticks: Math.min(left, Math.ceil(ticks) >= 1 ? Math.ceil(ticks) : 1) }, false, true).ticks;
      if (next.done) break;
    }
  });
  return { ...standing, steps: journal.steps };
}

function runScenario(scenario: ScenarioEntry, playStep: (step: Step) => void): Verdict {
  reset();
  globalThis.heartbeat?.("");
  const verdict = scenario.run(playStep);
  collectFaults();
  return verdict;
}

function playForScenario(step: Step): void {
  // A scenario that starts another level lets go of the keys inside the game, and the hands must agree.
  if (probe().levelTicks() === 0) hold({ keys: [] });
  apply(step, false, false);
}

/** Each scenario, and for one that passes, whether it also passes with no inputs and no waiting. */
export function scenarios(): { requirement: string; stack: string; verdict: Verdict; passesUnplayed: boolean; loses: boolean }[] {
  return (globalThis.opengameSuite?.scenarios ?? []).map((scenario) => {
    const verdict = runScenario(scenario, playForScenario);
    if (!verdict.failure) attempt(inspect);
    const loses = !verdict.failure && probe().screen() === "lost";
    const passesUnplayed = !verdict.failure && !runScenario(scenario, () => {}).failure;
    return { requirement: scenario.requirement, stack: scenario.stack, verdict, passesUnplayed, loses };
  });
}

/** Leaves the game as a scenario ends it, for a picture. */
export function stage(index: number): boolean {
  const scenario = globalThis.opengameSuite?.scenarios[index];
  return scenario !== undefined && !runScenario(scenario, playForScenario).failure;
}

function draw(): void {
  attempt(() => whileDrawing(() => probe().draw()));
}

/** As the URL of a JPEG. Reading a canvas is quicker than a screenshot, and a kit game shows nothing else. */
export function picture(): string {
  const painter = (easel ??= new Easel(probe().game, 1));
  let isPainted = false;
  attempt(() => (isPainted = painter.paint(() => probe().draw())));
  if (!isPainted) draw();
  return (isPainted ? painter.context : probe().game).canvas.toDataURL("image/jpeg", 0.85);
}

/** Shows a run at the speed of play, for the report. The lead-in is skipped over. */
export function perform({ level, leadIn, run }: Recording): void {
  if (level !== null) restart({ level, store: null });
  for (const step of leadIn) apply(step, false, false);
  const ticks = [...run, { keys: [], ticks: 120 }].flatMap((step) => Array.from({ length: step.ticks }, () => ({ ...step, ticks: 1 })));
  let [played, last, owed] = [0, real.now(), 0];
  const show = (): void => {
    owed = Math.min(owed + real.now() - last, 6 * TICK_MS);
    last = real.now();
    for (; owed >= TICK_MS; owed -= TICK_MS) for (const step of ticks.slice(played, ++played)) apply(step, false, false);
    engine.game?.scale.refresh();
    draw();
    if (played < ticks.length) real.requestAnimationFrame(show);
  };
  show();
}
