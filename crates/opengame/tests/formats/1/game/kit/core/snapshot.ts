// A level's state as plain data, for the playtester to compare and to search for NaN.
import Phaser from "phaser";
import { Behaviour } from "./behaviour";
import { Entity } from "./entity";
import type { BaseLevel } from "./level";
import type { Json, JsonObject } from "./protocol";

const DEEPEST = 5;
/** The kit's own fields that hold no state of the game. */
const MACHINERY = new Set(["spec", "design", "words", "tuning", "fx", "population", "paths", "terrain", "controls", "hudItems", "menu", "tallied"]);
const SCENE_FIELDS = new Set(
  "sys game anims cache registry sound textures events cameras add make scene children lights data input load time tweens physics matter scale plugins renderer".split(" "),
);

function plain(value: unknown, depth: number): Json {
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value !== "object" || value === null || depth > DEEPEST) return null;
  if (value instanceof Entity) return value.kind;
  if (value instanceof Phaser.Scene || value instanceof Phaser.Events.EventEmitter || value instanceof Behaviour) return null;
  if (value instanceof Map) return plain([...value], depth);
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, (item) => plain(item, depth + 1));
  return fieldsOf(value, depth + 1);
}

function fieldsOf(value: object, depth: number, wanted: (name: string) => boolean = () => true): JsonObject {
  return Object.fromEntries(Object.entries(value).flatMap(([name, field]) => (wanted(name) ? [[name, plain(field, depth)]] : [])));
}

export function snapshot(level: BaseLevel): JsonObject {
  const entities = level.all().map(({ kind, x, y, vx, vy, props, behaviours }) => {
    return { kind, x, y, vx, vy, props: plain(props, 1), behaviours: behaviours.map((behaviour) => fieldsOf(behaviour, 3)) };
  });
  const hud = Object.fromEntries(level.hudItems.map(({ label, value }) => [label, value()]));
  const own = fieldsOf(level, 0, (name) => !MACHINERY.has(name) && !SCENE_FIELDS.has(name));
  return { ...own, entities, hud, menu: level.menu?.title ?? null };
}
