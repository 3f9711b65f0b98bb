format: 1
files:
  family.json: "{\"format\": 1, \"about\": \"Nothing moves.\", \"level_class\": \"TapLevel\"}"
  index.ts: |
    import { BaseLevel } from "../core";

    /** Won by enough taps. */
    export class TapLevel extends BaseLevel {
      taps = 0;

      count(isTapped: boolean, goal: number): void {
        if (isTapped) this.taps++;
        if (this.taps >= goal) this.win();
      }
    }
