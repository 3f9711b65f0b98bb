import { Goal } from "../core/behaviours/goal";
import { Health } from "../core/behaviours/health";
import { Chase } from "../core/behaviours/roam";
import { foesOf } from "../core/behaviours/weapons";
import { hold, tap } from "../core/bot";
import { lookUp, TILE, type EntityKey, type GameDesign, type Point } from "../core/design";
import type { Entity } from "../core/entity";
import { POINTER } from "../core/input/inputs";
import { BaseLevel } from "../core/level";
import type { Choice } from "../core/protocol";
import type { Pen } from "../core/view/pen";
import { Gate, Rooms } from "./rooms";
import { fits, spreadOut } from "./space";
import { HEADINGS } from "./steering";

const WARNING_SECONDS = 0.9;
/** In cells from the player: far enough to be fair, and near enough to matter. */
const [NEAREST_ARRIVAL, FARTHEST_ARRIVAL] = [6, 14];
const JOSTLE_SPEED = 70;

const choicesByDesign = new WeakMap<GameDesign, Choice[]>();

export class TopDownLevel extends BaseLevel {
  #arrivals: (Point & { kind: EntityKey; due: number })[] = [];
  #rooms: Rooms | undefined;
  #hits = 0;

  /** All that has health, but for the player and solids. */
  get foes(): Entity[] {
    return this.playerEntity ? foesOf(this.playerEntity).filter(({ solid }) => solid === "none") : [];
  }

  /** With those that are summoned and not yet here. */
  get foesLeft(): number {
    return this.foes.length + this.#arrivals.length;
  }

  /** Marks the floor, and spawns there a moment later. Default: a free place away from the player. */
  summon(kind: EntityKey, at: Point = this.#placeFor(kind)): void {
    this.#arrivals.push({ kind, x: at.x, y: at.y, due: this.elapsed + WARNING_SECONDS });
  }

  /** @internal */
  override prepare(): void {
    const gates = this.allWith(Gate);
    if (gates.length > 0) this.#rooms = new Rooms(this, gates, this.foes);
    this.on("hurt", (entity) => (this.#hits += Number(entity !== this.playerEntity)));
  }

  /** @internal */
  override advance(dt: number): void {
    while (this.#arrivals[0] && this.#arrivals[0].due <= this.elapsed) {
      const { kind, x, y } = this.#arrivals[0];
      this.#arrivals.shift();
      this.fx.burst(this.spawn(kind, x, y), "#ff5470", 6);
    }
    const player = this.findPlayer();
    if (player) this.#rooms?.tick(player, this.foes);
    const crowd = this.allWith(Chase).filter(({ chasing }) => chasing);
    spreadOut(crowd.map(({ entity }) => entity), JOSTLE_SPEED * dt);
  }

  /** @internal */
  override paint(pen: Pen): void {
    for (const { x, y, due } of this.#arrivals) {
      const radius = 12 + 12 * (1 - (due - this.elapsed) / WARNING_SECONDS);
      const corners = [0, 1, 2].map((corner) => ({ x: x + Math.sin(corner * 2.094) * radius, y: y - Math.cos(corner * 2.094) * radius }));
      pen.below.circle(x, y, 28, { stroke: "#ff5470", alpha: 0.9 });
      pen.below.path(corners, { fill: "#ff5470", stroke: pen.palette.ink, lineWidth: 2 });
      pen.below.rect({ x: x - 2, y: y - radius * 0.55, width: 4, height: radius * 0.55 }, { fill: "#ffffff", radius: 2 });
      pen.below.circle(x, y + radius * 0.24, 2.4, { fill: "#ffffff" });
    }
  }

  /** @internal With no goal to reach, staying alive is progress too. */
  override progress(): number {
    const lasting = this.allWith(Goal).length > 0 ? 0 : this.elapsed * 3 + 200 * (this.findPlayer()?.find(Health)?.share ?? 0);
    return super.progress() + this.#hits * 4 + lasting;
  }

  /** @internal */
  override situation(): string {
    const player = this.findPlayer();
    if (!player || this.allWith(Goal).length > 0) return `${super.situation()},${this.foes.length}`;
    const place = `${Math.floor(player.x / (4 * TILE))},${Math.floor(player.y / (4 * TILE))}`;
    return `${place},${Math.floor(this.elapsed / 3)},${this.#hits >> 2},${player.find(Health)?.points}`;
  }

  /** @internal */
  override choices(): readonly Choice[] {
    const choices = choicesByDesign.get(this.design) ?? movesOf(this.design);
    choicesByDesign.set(this.design, choices);
    return choices;
  }

  #placeFor(kind: EntityKey): Point {
    const { terrain, random, paths, player } = this;
    const [hitWidth, hitHeight] = lookUp(this.design.entities, kind, "entity").hitbox;
    let best = { place: player.home, miss: Infinity };
    for (let tries = 0; tries < 60 && best.miss > 0; tries++) {
      const place = terrain.centreOf(random.int(0, terrain.columns - 1), random.int(0, terrain.rows - 1));
      if (!fits(terrain, { hitWidth, hitHeight }, place.x, place.y) || paths.distance(place, player) === Infinity) continue;
      const cells = player.distanceTo(place) / TILE;
      const miss = Math.max(0, (NEAREST_ARRIVAL - cells) * 10, cells - FARTHEST_ARRIVAL);
      if (miss < best.miss) best = { place, miss };
    }
    return best.place;
  }
}

/** Each heading, alone and with each other action. */
function movesOf({ controls }: GameDesign): Choice[] {
  const keysOf = (action: string): string[] => controls[action]?.keys.slice(0, 1) ?? [];
  const others = Object.keys(controls).filter((action) => !["left", "right", "up", "down"].includes(action));
  return HEADINGS.flatMap(({ actions, x, y }) => {
    const keys = actions.flatMap(keysOf);
    const using = (key: string): Choice[] =>
      key === POINTER
        ? [{ ...hold(keys, [6, 30]), pointer: { x: 640 + x * 300, y: 360 + y * 300, down: true } }]
        : [hold([...keys, key], [6, 36]), tap([...keys, key], [2, 6], 0.15)];
    return [hold(keys, [4, 30]), ...others.flatMap(keysOf).flatMap(using)];
  });
}
