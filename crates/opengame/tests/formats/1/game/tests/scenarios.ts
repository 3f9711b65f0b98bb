import { testsFor } from "@kit/testing";
import { Level } from "../src/level";

testsFor(Level).scenario("light", (t) => {
  for (let tap = 0; tap < t.level.tuning.taps; tap++) t.tap("tap");
  t.equal(t.level.outcome, "won", "the outcome");
});

testsFor(Level).scenario("lamp", (t) => t.tap("tap"));
