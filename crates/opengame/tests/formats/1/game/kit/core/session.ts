// The flow from the title through the levels to the ending, and one tick of whichever screen is up.
import type Phaser from "phaser";
import { asPlay, reseed } from "./chance";
import { TICK_SECONDS, type EntityKey, type GameDesign, type LevelSpec, type Store } from "./design";
import type { GameOptions } from "./game";
import { ButtonFocus, contains, isEnabled, type Button } from "./input/buttons";
import { Inputs, POINTER } from "./input/inputs";
import { layOut, type Layout } from "./input/layout";
import { LEVEL_SCENE, type BaseLevel, type LevelContext } from "./level";
import { layOutMenu, type Menu } from "./menu";
import type { JsonObject, Screen } from "./protocol";
import { Saved } from "./saved";
import { PAUSE_BUTTON } from "./shell/hud";
import { shellMenu, titleButtons, type Page } from "./shell/pages";
import { Speaker } from "./speaker";
import { wordsFor, type Words } from "./words";

export type LevelClass<Level extends BaseLevel = BaseLevel> = new (context: LevelContext) => Level;

/** The last moment of play stays in view this long, and a stray click cannot skip the result. */
const OUTCOME_PAUSE = 0.6;

export class Session {
  readonly design: GameDesign;
  readonly characters: readonly EntityKey[];
  readonly options: GameOptions;
  readonly inputs: Inputs = new Inputs();
  readonly layout: Layout;
  readonly saved: Saved;
  readonly speaker: Speaker;
  readonly words: Words;
  screen: Screen = "loading";
  page: Page | null = null;
  level: BaseLevel | null = null;
  levelTicks = 0;
  /** Seconds on this screen. */
  age = 0;
  focus: ButtonFocus = new ButtonFocus(true, true);
  readonly #scenes: Phaser.Scenes.SceneManager;
  readonly #stepScenes: (time: number, delta: number) => void;
  readonly #levelClass: LevelClass;
  #characterIndex = 0;
  #attempt = 0;
  #arrival: JsonObject = {};
  #focusedMenu: Menu | null = null;

  constructor(design: GameDesign, levelClass: LevelClass, options: GameOptions, scenes: Phaser.Scenes.SceneManager) {
    this.design = design;
    this.characters = options.characters ?? [];
    this.options = options;
    this.layout = layOut(design.controls);
    this.saved = new Saved(design.title, design.seed);
    this.speaker = new Speaker(design.assets.sounds);
    this.words = { ...wordsFor(design), ...options.words };
    this.#levelClass = levelClass;
    this.#scenes = scenes;
    this.#stepScenes = scenes.update.bind(scenes);
  }

  get character(): EntityKey | null {
    return this.characters[this.#characterIndex] ?? null;
  }

  /** The store as a new game would find it. */
  get kept(): Store {
    return { score: 0, items: {}, ...this.design.store, ...this.saved.data.kept } as Store;
  }

  get menu(): Menu | null {
    return this.screen === "playing" ? (this.level?.menu ?? null) : shellMenu(this);
  }

  /** Whether play is waiting under something. */
  get isCovered(): boolean {
    return this.screen !== "playing" || this.level?.menu !== null;
  }

  get isHoldingBack(): boolean {
    return (this.screen === "won" || this.screen === "lost") && this.age < OUTCOME_PAUSE;
  }

  specAt(index: number): LevelSpec {
    const spec = this.design.levels[index];
    if (!spec) throw new Error(`There is no level ${index + 1}; the design has ${this.design.levels.length}.`);
    return spec;
  }

  buttons(): Button[] {
    const { menu, level } = this;
    if (!menu) return level ? level.buttons() : titleButtons(this);
    return layOutMenu(menu, () => {
      if (level?.menu === menu) level.menu = null;
    }).buttons;
  }

  tick(): void {
    if (this.screen === "loading") return;
    this.age += TICK_SECONDS;
    if (this.screen !== "paused") this.level?.fx.tick();
    if (this.screen === "playing") this.levelTicks++;
    // Presses wait out a hit-stop, so that none is lost in it.
    if (this.screen === "playing" && this.level && this.level.fx.frozenTicks > 0) return void this.level.fx.frozenTicks--;
    this.inputs.sample();
    const { level, isCovered } = this;
    asPlay(() => {
      if (this.inputs.pressed.length > 0) this.#answerPresses();
      if (level && !isCovered && !this.isCovered && !level.outcome) this.#step(level);
    });
    if (this.screen === "playing" && this.level?.outcome) this.#finish(this.level, this.level.outcome);
    if (this.screen === "playing" && this.level?.menu !== this.#focusedMenu) this.#refocus();
  }

  /** The first attempt at a level. A test may give a level of its own. */
  begin(index: number, store: JsonObject = {}, spec: LevelSpec = this.specAt(index)): void {
    this.#attempt = 0;
    this.#arrival = structuredClone({ score: 0, items: {}, ...this.design.store, ...store });
    this.#start(index, spec);
  }

  /** From the title screen. */
  play(index: number): void {
    const { reached, kept } = this.saved.data;
    this.begin(index, { ...reached[this.specAt(index).id], ...kept });
  }

  retry(): void {
    this.#attempt++;
    if (this.level) this.#start(this.level.levelIndex, this.level.spec);
  }

  proceed(): void {
    const { level } = this;
    if (level && level.levelIndex + 1 < this.design.levels.length) this.begin(level.levelIndex + 1, level.store as JsonObject);
    else this.#show("ending");
  }

  quit(): void {
    if (this.level) this.#keep(this.level);
    this.#removeLevel();
    this.#show("title");
  }

  togglePause(): void {
    if (this.screen === "playing" || this.screen === "paused") this.#show(this.screen === "paused" ? "playing" : "paused");
  }

  open(page: Page | null): void {
    this.page = page;
    this.#refocus();
  }

  nextCharacter(): void {
    this.#characterIndex = (this.#characterIndex + 1) % this.characters.length;
  }

  #answerPresses(): void {
    const { inputs, saved } = this;
    if (inputs.pressed.includes("KeyM") && !Object.values(this.design.controls).some(({ keys }) => keys.includes("KeyM"))) {
      saved.change({ volume: saved.data.volume > 0 ? 0 : 0.6 });
    }
    const clickedPause = this.screen === "playing" && inputs.pressed.includes(POINTER) && contains(PAUSE_BUTTON, inputs.pointer);
    if (clickedPause) inputs.consume(POINTER);
    if (clickedPause || inputs.pressed.includes("Escape")) return this.page ? this.open(null) : this.togglePause();
    if (this.isHoldingBack && !inputs.pressed.includes("Enter")) return;
    const buttons = this.buttons();
    // A thumb that is resting on Space can go on with it wherever there is nothing to choose.
    const isOnlyWayOn = this.isCovered && this.screen !== "paused" && inputs.pressed.includes("Space") && (buttons.length === 1 || this.level?.outcome);
    const button = isOnlyWayOn ? buttons[0] : this.focus.take(inputs, buttons);
    if (!button) return;
    this.speaker.play(isEnabled(button) ? "click" : "deny");
    if (isEnabled(button)) button.onPress();
  }

  #step(level: BaseLevel): void {
    try {
      this.#stepScenes((level.elapsed + TICK_SECONDS) * 1000, TICK_SECONDS * 1000);
    } finally {
      // Phaser clears this only when it renders, and until then would put off adding or removing a scene.
      Reflect.set(this.#scenes, "isProcessing", false);
    }
  }

  #start(levelIndex: number, spec: LevelSpec): void {
    const { design, inputs, speaker, words, character: chosen, characters: [replaces] } = this;
    this.#removeLevel();
    const seed = design.seed + levelIndex * 7919 + this.#attempt * 104729;
    reseed(seed);
    inputs.forget();
    this.levelTicks = 0;
    const store = structuredClone(this.#arrival) as Store;
    const character = chosen && replaces ? { chosen, replaces } : null;
    asPlay(() => {
      this.level = new this.#levelClass({ design, spec, levelIndex, store, seed, character, inputs, speaker, words });
      this.#scenes.add(LEVEL_SCENE, this.level, true);
      inputs.fourWay = this.level.fourWay;
    });
    this.#scenes.sendToBack(LEVEL_SCENE).moveUp(LEVEL_SCENE);
    this.#show("playing");
  }

  #removeLevel(): void {
    Reflect.set(this.#scenes, "isProcessing", false);
    if (this.#scenes.getScene(LEVEL_SCENE)) this.#scenes.stop(LEVEL_SCENE).remove(LEVEL_SCENE);
    this.level = null;
  }

  #finish(level: BaseLevel, outcome: "won" | "lost"): void {
    const { best, reached } = this.saved.data;
    const next = outcome === "won" ? this.design.levels[level.levelIndex + 1] : undefined;
    const arrival: Record<string, JsonObject> = next ? { [next.id]: structuredClone(level.store) as JsonObject } : {};
    this.#keep(level);
    this.saved.change({ best: Math.max(best, level.store.score), reached: { ...reached, ...arrival } });
    this.speaker.play(outcome === "won" ? "win" : "lose");
    this.#show(outcome);
  }

  #keep(level: BaseLevel): void {
    const kept = Object.fromEntries((this.options.keep ?? []).map((name) => [name, structuredClone(level.store[name])])) as JsonObject;
    Object.assign(this.#arrival, kept);
    if (this.options.keep) this.saved.change({ kept });
  }

  #show(screen: Screen): void {
    this.screen = screen;
    this.age = 0;
    this.open(null);
  }

  #refocus(): void {
    this.#focusedMenu = this.level?.menu ?? null;
    const { isCovered, layout } = this;
    this.focus = new ButtonFocus(isCovered || layout.arrows.length === 0, isCovered);
  }
}
