format: 1
files:
  design.json: |-
    {
      "tagline": "Light it.",
      "look": {"setting": "cave", "view": "flat", "mood": "cheerful", "cast": []},
      "controls": {"tap": {"keys": ["Space"], "label": "Tap"}},
      "tuning": {"taps": 3},
      "assets": {"sprites": {"lamp": {"subject": "%role1.subject%", "size": [96, 96]}}},
      "entities": {},
      "legend": {},
      "levels": [{"id": "one", "name": "One"}]
    }
  src/level.ts: |
    import type { Pen } from "@kit/core";
    import { TapLevel } from "@kit/tapping";

    export class Level extends TapLevel {
      onTick(): void {
        this.count(this.controls.pressed("tap"), this.tuning.taps);
        if (this.elapsed > 3) this.lose();
      }

      onDraw(pen: Pen): void {
        pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
      }

      progress(): number {
        return this.taps;
      }
    }
  src/main.ts: |
    import { startGame } from "@kit/core";
    import { design } from "../generated/game";
    import { Level } from "./level";

    startGame(design, Level);
  starter.json: |-
    {
      "about": "Taps fill a gauge.",
      "prompts": ["A tapping game"],
      "cues": [[6, "tapping|clicker"]],
      "setting": "cave",
      "titles": ["%Place% gauge"],
      "roles": {"role1": {"default": ["candle", "candle"], "likes": "hero"}},
      "features": {
        "light": {"cues": "light", "text": "Taps light it.", "look": false},
        "lamp": {"cues": "lamp", "text": "There is a lamp.", "look": true}
      },
      "whole": true,
      "levels": {"fixed": true}
    }
  tests/scenarios.ts: |
    import { testsFor } from "@kit/testing";
    import { Level } from "../src/level";

    testsFor(Level).scenario("light", (t) => {
      for (let tap = 0; tap < t.level.tuning.taps; tap++) t.tap("tap");
      t.equal(t.level.outcome, "won", "the outcome");
    });

    testsFor(Level).scenario("lamp", (t) => t.tap("tap"));
