import type { Entity } from "./entity";

/** `entity` is what was collected or hurt, or who acted; `other` is the collector, the cause or the shot. */
export type Listener = (entity: Entity, other: Entity | undefined) => void;

/** The kit hangs a sound and effects on each. */
export type GameEvent =
  | "collect"
  | "hurt"
  | "defeat"
  | "heal"
  | "shoot"
  | "strike"
  | "jump"
  | "land"
  | "dash"
  | "bounce"
  | "unlock"
  | "checkpoint"
  | "respawn"
  | "phase";
