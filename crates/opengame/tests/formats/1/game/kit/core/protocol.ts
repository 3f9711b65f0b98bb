// What a game and the playtester's in-page driver say to each other. Types only: the driver imports them too.
import type Phaser from "phaser";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export type Screen = "loading" | "title" | "playing" | "paused" | "won" | "lost" | "ending";

/** Inputs held for some ticks. Keys that are not named are up, as is the pointer's button if it is not named. */
export interface Step {
  /** KeyboardEvent.code names. */
  keys: readonly string[];
  /** In screen pixels of the game, whatever the size of the window. */
  pointer?: { x: number; y: number; down: boolean };
  ticks: number;
}

/** Something a player could do now. */
export interface Choice {
  keys: readonly string[];
  pointer?: { x: number; y: number; down: boolean };
  /** A tap is pressed for one tick and then released for the rest of its ticks; anything else is held. */
  tap: boolean;
  /** The fewest and most ticks worth spending on it. */
  ticks: readonly [number, number];
  /** How often to try it, relative to the others. */
  weight: number;
}

/** A fault that the kit itself noticed, such as a missing sound. */
export interface Fault {
  rule: string;
  message: string;
  /** A stack trace from where it happened. */
  stack: string;
}

export interface Probe {
  readonly protocol: 1;
  readonly game: Phaser.Game;
  /** Advances 1/60 s and draws nothing. It is what the game's own frame loop calls. */
  tick(): void;
  /** Draws the present state, and changes none of it. The backdrop and the tiles take longest, and run none of the game's code. */
  draw(withScenery?: boolean): void;
  /** Enter leaves the title, won, lost and ending screens at once. Escape pauses and resumes. */
  screen(): Screen;
  levelIndex(): number;
  /** Ticks played since the level began. The tick in which Enter starts a level is not one of them. */
  levelTicks(): number;
  /** Begins the first attempt at a level, exactly as a player who arrives with this store would. Release all inputs first. */
  startLevel(index: number, store?: JsonObject): void;
  /** A copy of the state that crosses levels. */
  store(): JsonObject;
  choices(): readonly Choice[];
  /** Higher is nearer to a win. */
  progress(): number;
  /** Situations with one name are the same to the search. */
  cell(): string;
  /** Where the action is, in world pixels; null in a game with no avatar. */
  focus(): { x: number; y: number } | null;
  /** How much there is to see now, so that a picture can be taken at a good moment. */
  liveliness?(): number;
  /** The kinds of entity that the player could meet now. */
  kinds?(): string[];
  /** Moves the player to the first entity of a kind, about to run into it. No input can do this. */
  meet?(kind: string, from: "above" | "beside"): void;
  /** The buttons whose middle is off a screen that does not scroll. */
  strayButtons?(): { label: string; x: number; y: number }[];
  /** Whether a key presses one of the level's buttons now. */
  hasHotkeys?(): boolean;
  /** Entities, HUD values, the store and the level's own plain fields. NaN stays NaN. Slow: not for each tick. */
  state(): JsonObject;
  /** The design's actions that the game has never asked about since the page loaded. */
  unreadActions(): string[];
  /** The faults noticed since the last call. */
  takeFaults(): Fault[];
}

export interface Verdict {
  /** How many expectations were checked. */
  expectations: number;
  /** The expectation that did not hold, or what was thrown. `thrown` is true when the game or the test crashed. */
  failure: { message: string; stack: string; thrown: boolean } | null;
}

export interface ScenarioEntry {
  requirement: string;
  /** A stack trace from where it was declared. */
  stack: string;
  /** Starts its own level. `play` applies one step; give one that does nothing for the control run. */
  run(play: (step: Step) => void): Verdict;
}

export interface Suite {
  scenarios: ScenarioEntry[];
  /** The game's own way to win the level that has just been started. The caller applies each step, then asks for the next. */
  pilot: (() => Iterator<Step>) | null;
}

declare global {
  /** Set by the game once it is constructed. */
  var opengameProbe: Probe | undefined;
  /** Set only by the bundle that includes `tests/`. */
  var opengameSuite: Suite | undefined;
}
