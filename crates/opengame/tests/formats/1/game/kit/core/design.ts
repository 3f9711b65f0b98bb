// The design as the kit sees it. `generated/game.ts` fills in GameTypes, which turns a wrong key into a type error.
import type { Behaviour } from "./behaviour";
import type { AssetManifest } from "./manifest";
import type { JsonObject } from "./protocol";

declare global {
  interface GameTypes {}
}
type Declared<Name extends string, Otherwise> = GameTypes extends Record<Name, infer Type> ? Type : Otherwise;

export const WIDTH = 1280;
export const HEIGHT = 720;
/** Pixels in a map cell. */
export const TILE = 48;
export const TICKS_PER_SECOND = 60;
export const TICK_SECONDS: number = 1 / TICKS_PER_SECOND;

export type SpriteKey = Declared<"sprite", string> & string;
export type SoundKey = Declared<"sound", string> & string;
export type TileKey = Declared<"tile", string> & string;
export type EntityKey = Declared<"entity", string> & string;
export type Action = Declared<"action", string> & string;
export type LevelId = Declared<"level", string> & string;
export type RequirementId = Declared<"requirement", string> & string;
export type Tuning = Declared<"tuning", Record<string, number>>;
export type LevelProps = Declared<"levelProps", JsonObject>;
export type EntityProps<Kind extends EntityKey> =
  Declared<"entityProps", Record<string, JsonObject>> extends infer All ? All[Kind & keyof All] : never;

/** What crosses levels: these, and the design's `store`. A retry puts it back as the level found it. */
export type Store = { score: number; items: Partial<Record<EntityKey, number>> } & Declared<"store", unknown>;

export interface Point {
  x: number;
  y: number;
}

/** x and y are the top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface LevelSpec {
  id: LevelId;
  name: string;
  hint: string;
  setting: string;
  map: readonly string[];
  props: LevelProps;
}

export type Collision = "solid" | "one_way" | "none";

export interface EntitySpec {
  sprite: SpriteKey;
  hitbox: readonly [number, number];
  props: object;
  behaviours: () => Behaviour[];
}

export interface ControlSpec {
  keys: readonly string[];
  label: string;
}

export interface GameDesign {
  title: string;
  tagline: string;
  seed: number;
  view: "side" | "top" | "flat";
  cast: readonly string[];
  controls: Readonly<Record<string, ControlSpec>>;
  tuning: Tuning;
  store: JsonObject;
  tiles: Readonly<Record<string, Collision>>;
  materials: Readonly<Record<string, string>>;
  entities: Readonly<Record<string, EntitySpec>>;
  legend: Readonly<Record<string, string>>;
  levels: readonly LevelSpec[];
  assets: AssetManifest;
}

/** For lookups that the design's rules guarantee, and that a cast could still get wrong. */
export function lookUp<Value>(table: Readonly<Record<string, Value>>, key: string, what: string): Value {
  const value = table[key];
  if (value === undefined) throw new Error(`There is no ${what} "${key}". The design has: ${Object.keys(table).join(", ")}.`);
  return value;
}
