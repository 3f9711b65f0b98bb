import Phaser from "phaser";
import type { Behaviour, BehaviourClass } from "./behaviour";
import { Goal } from "./behaviours/goal";
import { Pickup } from "./behaviours/pickup";
import { defaultCell, defaultChoices, defaultProgress } from "./bot";
import { lookUp, TICK_SECONDS, TILE } from "./design";
import type { EntityKey, GameDesign, LevelSpec, Point, SoundKey, SpriteKey, Store, Tuning } from "./design";
import { Effects } from "./effects";
import { Entity } from "./entity";
import type { GameEvent, Listener } from "./events";
import { reportFault } from "./faults";
import { giveFeel } from "./feel";
import { follow } from "./follow";
import type { Button } from "./input/buttons";
import { Controls } from "./input/controls";
import type { Inputs } from "./input/inputs";
import { Inventory } from "./inventory";
import type { Menu } from "./menu";
import { Paths } from "./paths";
import { Population } from "./population";
import type { Choice } from "./protocol";
import { Random } from "./random";
import type { Speaker } from "./speaker";
import { Terrain } from "./terrain";
import type { Pen } from "./view/pen";
import type { Words } from "./words";

export const LEVEL_SCENE = "level";
const MOST_LISTENERS = 400;
const ADD_ONCE = "Each call adds one more that stays. Call it once, in onStart.";

export interface LevelContext {
  design: GameDesign;
  spec: LevelSpec;
  levelIndex: number;
  store: Store;
  seed: number;
  /** The chosen character, and the map's entity that it replaces. */
  character: { chosen: EntityKey; replaces: EntityKey } | null;
  inputs: Inputs;
  speaker: Speaker;
  words: Words;
}

export interface HudItem {
  label: string;
  value(): string | number;
  icon: string | undefined;
}

/** The scene of one attempt at one level: each gets a new instance, so fields, timers and listeners never linger. */
export class BaseLevel extends Phaser.Scene {
  readonly spec: LevelSpec;
  /** From 0. */
  readonly levelIndex: number;
  readonly tuning: Readonly<Tuning>;
  readonly store: Store;
  readonly inventory: Inventory;
  readonly controls: Controls;
  readonly random: Random;
  readonly terrain: Terrain;
  readonly paths: Paths;
  readonly fx: Effects = new Effects();
  /** Seconds played. */
  elapsed = 0;
  outcome: "won" | "lost" | null = null;
  /** The open menu. Play waits for it. */
  menu: Menu | null = null;
  /** The player at first; null leaves the camera to you. */
  cameraTarget: Point | null = null;
  /** True keeps a touch or gamepad stick from pressing two arrows at once. */
  fourWay = false;
  /** @internal */
  outcomeMessage = "";
  /** @internal */
  readonly design: GameDesign;
  /** @internal */
  readonly words: Words;
  /** @internal */
  readonly hudItems: HudItem[] = [];
  /** @internal */
  readonly population: Population = new Population();
  /** @internal The kinds that the HUD counts, as gone out of all. */
  readonly tallied: Set<EntityKey> = new Set();
  /** @internal */
  playerEntity: Entity | undefined;
  readonly #context: LevelContext;
  readonly #listeners = new Map<GameEvent, Listener[]>();

  /** @internal */
  constructor(context: LevelContext) {
    super(LEVEL_SCENE);
    this.#context = context;
    this.design = context.design;
    this.words = context.words;
    this.spec = context.spec;
    this.levelIndex = context.levelIndex;
    this.tuning = context.design.tuning;
    this.store = context.store;
    this.inventory = new Inventory(context.store);
    this.controls = new Controls(context.inputs, context.design.controls, this);
    this.random = new Random(context.seed);
    this.terrain = new Terrain(context.design, context.spec);
    this.paths = new Paths(this.terrain, context.spec);
  }

  /** Hook: once, after the map's entities exist. */
  onStart(): void {}

  /** Hook: 60 times a second, after entities have moved. */
  onTick(_dt: number): void {}

  /** Hook: for every entity, the map's too (those come before onStart). */
  onSpawn(_entity: Entity): void {}

  /** Hook: draw the present state, after the behaviours have. It is skipped in fast play, so it must change nothing. */
  onDraw(_pen: Pen): void {}

  /** Hook: the buttons that are on screen now. The kit draws them, and the playtester presses them. */
  buttons(): Button[] {
    return [];
  }

  /** Playtester hook: higher is nearer to a win. Default: nearness to the goal and what it needs, or else the score. */
  progress(): number {
    return defaultProgress(this);
  }

  /** Playtester hook: a coarse name for the situation; the search tries to reach new ones. */
  situation(): string {
    return defaultCell(this);
  }

  /** Playtester hook: the inputs worth trying now, besides buttons. Default: each action. */
  choices(): readonly Choice[] {
    return defaultChoices(this.design);
  }

  /** The entity with the `player` behaviour. Throws if there is none. */
  get player(): Entity {
    if (!this.playerEntity) throw new Error(`Level "${this.spec.id}" has no entity with the "player" behaviour.`);
    return this.playerEntity;
  }

  findPlayer(): Entity | undefined {
    return this.playerEntity?.active ? this.playerEntity : undefined;
  }

  spawn<Kind extends EntityKey>(kind: Kind, x: number, y: number): Entity<Kind> {
    const spec = lookUp(this.design.entities, kind, "entity");
    const entity = this.add.existing(new Entity(this, kind, spec, x, y));
    this.population.add(entity as Entity);
    // All are attached before any starts, so that their order in the design does not matter.
    const behaviours = spec.behaviours();
    for (const behaviour of behaviours) entity.attach(behaviour);
    for (const behaviour of behaviours) behaviour.onAdd?.();
    if (this.#started) this.onSpawn(entity as Entity);
    return entity;
  }
  #started = false;

  /** In a map cell: standing on its floor in the side view, else centred. */
  spawnAt<Kind extends EntityKey>(kind: Kind, column: number, row: number): Entity<Kind> {
    const { x, y } = this.terrain.centreOf(column, row);
    const [, height] = lookUp(this.design.entities, kind, "entity").hitbox;
    return this.spawn(kind, x, this.design.view === "side" ? y + (TILE - height) / 2 : y);
  }

  /** The living entities of a kind, or all of them. */
  all<Kind extends EntityKey>(kind?: Kind): Entity<Kind>[] {
    const { population } = this;
    return (kind === undefined ? population.entities.filter(({ active }) => active) : population.ofKind(kind)) as Entity<Kind>[];
  }

  /** That behaviour of each living entity that has it. */
  allWith<Found extends Behaviour>(type: BehaviourClass<Found>): Found[] {
    const found: Found[] = [];
    for (const entity of this.population.entities) {
      const behaviour = entity.active ? entity.find(type) : undefined;
      if (behaviour) found.push(behaviour);
    }
    return found;
  }

  /** Runs in each tick in which the two touch, with its arguments in this order. */
  onContact<A extends EntityKey, B extends EntityKey>(first: A, second: B, handle: (first: Entity<A>, second: Entity<B>) => void): void {
    const rules = this.population.contactRules;
    rules.push({ first, second, handle });
    // A loop over many kinds rightly makes many rules, so only those for one pair count.
    if (rules.length % MOST_LISTENERS !== 0 || rules.filter((rule) => rule.first === first && rule.second === second).length < 50) return;
    reportFault("listener-leak", `onContact("${first}", "${second}") is called over and over in one level. ${ADD_ONCE}`);
  }

  on(event: GameEvent, listener: Listener): void {
    const listeners = [...(this.#listeners.get(event) ?? []), listener];
    this.#listeners.set(event, listeners);
    if (listeners.length === MOST_LISTENERS) reportFault("listener-leak", `on("${event}") is called over and over in one level. ${ADD_ONCE}`);
  }

  emit(event: GameEvent, entity: Entity, other?: Entity): void {
    giveFeel(this, event, entity);
    for (const listener of this.#listeners.get(event) ?? []) listener(entity, other);
  }

  after(seconds: number, act: () => void): Phaser.Time.TimerEvent {
    return this.time.delayedCall(seconds * 1000, act);
  }

  every(seconds: number, act: () => void): Phaser.Time.TimerEvent {
    return this.time.addEvent({ delay: seconds * 1000, loop: true, callback: act });
  }

  sfx(sound: SoundKey, semitones = 0): void {
    this.#context.speaker.play(sound, semitones);
  }

  /** Adds a live value to the bar along the top 64 px, which already shows health, pickups, items and a score above 0. */
  hud(label: string, value: () => string | number, icon?: SpriteKey): void {
    this.hudItems.push({ label, value, icon });
  }

  ask(menu: Menu): void {
    this.menu = menu;
  }

  isOnScreen({ x, y }: Point, margin = 96): boolean {
    const view = this.cameras.main.worldView;
    return x > view.x - margin && x < view.right + margin && y > view.y - margin && y < view.bottom + margin;
  }

  /** The kit's result screen then shows the message (up to four lines), and offers Continue and Try again. */
  win(message = ""): void {
    this.#end("won", message);
  }

  lose(message = ""): void {
    this.#end("lost", message);
  }

  /** @internal A family sets up here, before the game's own onStart. */
  prepare(): void {}

  /** @internal A family's rules, before the game's own onTick. */
  advance(_dt: number): void {}

  /** @internal A family draws here, under the game's own onDraw. */
  paint(_pen: Pen): void {}

  /** @internal A family that keeps the map as a board of its own replaces this. */
  populate(): void {
    const { legend, entities } = this.design;
    const { character } = this.#context;
    this.spec.map.forEach((marks, row) =>
      Array.from(marks).forEach((mark, column) => {
        const kind = mark === "." ? undefined : legend[mark];
        if (kind === undefined || !(kind in entities)) return;
        this.spawnAt(character?.replaces === kind ? character.chosen : (kind as EntityKey), column, row);
      }),
    );
  }

  /** @internal Phaser calls it. */
  create(): void {
    if (this.#started) throw new Error("A level cannot be restarted through Phaser. Call lose(), and the kit offers another attempt.");
    this.time.now = 0;
    // Tweens would read the wall clock.
    this.tweens.getDelta = (): number => TICK_SECONDS * 1000;
    if (this.spec.hint) this.fx.toast(this.spec.hint, 4);
    this.populate();
    for (const { options, entity } of this.allWith(Pickup)) if (options.score > 0 && !options.keep) this.tallied.add(entity.kind);
    for (const { options } of this.allWith(Goal)) for (const kind of options.needs) if (this.all(kind).length > 0) this.tallied.add(kind);
    this.#started = true;
    for (const entity of this.all()) this.onSpawn(entity);
    follow(this, this.cameraTarget, 1);
    this.cameras.main.preRender();
    this.prepare();
    this.onStart();
    this.#moveCamera(1);
  }

  /** @internal Phaser calls it. */
  override update(): void {
    this.elapsed += TICK_SECONDS;
    this.population.tick(TICK_SECONDS, this.terrain, this.findPlayer());
    if (!this.outcome) this.advance(TICK_SECONDS);
    if (!this.outcome) this.onTick(TICK_SECONDS);
    this.#moveCamera(0.12);
  }

  #moveCamera(easing: number): void {
    if (this.cameraTarget) follow(this, this.cameraTarget, easing);
    // Phaser moves cameras while drawing. Doing it here, and leaving drawing no time to use, keeps play the same undrawn.
    const camera = this.cameras.main;
    camera.preRender();
    Reflect.set(camera, "_followDelta", 0);
  }

  #end(outcome: "won" | "lost", message: string): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.outcomeMessage = message;
  }
}
