// What a player's browser remembers of a game: settings, progress and the best score.
import type { JsonObject } from "./protocol";

export interface SavedData {
  volume: number;
  reducedMotion: boolean;
  best: number;
  /** The fields of the store that the game keeps for good. */
  kept: JsonObject;
  /** By level id, the store with which the player last arrived there. */
  reached: Record<string, JsonObject>;
}

export class Saved {
  readonly data: SavedData;
  readonly #key: string;

  constructor(title: string, seed: number) {
    this.#key = `opengame:1:${title}:${seed}`;
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.data = { volume: 0.6, reducedMotion, best: 0, kept: {}, reached: {} };
    try {
      Object.assign(this.data, JSON.parse(localStorage.getItem(this.#key) ?? "{}"));
    } catch {
      // Storage throws in private windows and sandboxed frames; the game then remembers only until it closes.
    }
  }

  change(changes: Partial<SavedData>): void {
    Object.assign(this.data, changes);
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.data));
    } catch {
      // As above.
    }
  }
}
