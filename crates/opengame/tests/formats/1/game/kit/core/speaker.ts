import type Phaser from "phaser";
import { reportFault } from "./faults";

/** Sounds asked for in ticks are played once a frame, so ten pickups at once are no louder than one. */
export class Speaker {
  readonly #known: Readonly<Record<string, string>>;
  readonly #waiting = new Map<string, number>();

  constructor(known: Readonly<Record<string, string>>) {
    this.#known = known;
  }

  play(key: string, semitones = 0): void {
    if (key in this.#known) this.#waiting.set(key, semitones);
    else reportFault("missing-sound", `There is no sound "${key}". Add it to assets.sounds in game.json.`);
  }

  flush(game: Phaser.Game, volume: number): void {
    // Before the first gesture a browser would hold the sounds back and then play them all together.
    if (volume > 0 && !game.sound.locked) {
      // Sounds that start together peak together. This keeps their sum, with the music, from clipping.
      const share = this.#waiting.size ** -0.75;
      for (const [key, semitones] of this.#waiting) {
        if (game.cache.audio.exists(key)) game.sound.play(key, { volume: volume * share, detune: semitones * 100 });
      }
    }
    this.#waiting.clear();
  }
}
