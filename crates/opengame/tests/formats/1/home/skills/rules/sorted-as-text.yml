format: 1
id: sorted-as-text
severity: warning
keywords: [".sort()"]
cause: With no comparison, numbers are sorted as text.
message: Pass a comparison.
rule:
  pattern: $LIST.map(Number).sort()
fix: $LIST.map(Number).sort((a, b) => a - b)
bad:
  - const order = marks.map(Number).sort();
good:
  - const order = marks.map(Number).sort((a, b) => a - b);
trial: |
  import { BaseLevel } from "@kit/core";

  export class Level extends BaseLevel {
    onStart(): void {
      if (["10", "9"].map(Number).sort()[0] !== 9) throw new Error("out of order");
    }
  }
