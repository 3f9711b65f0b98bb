format: 1
games:
  5b8e4d4597ff9b3e:
    before:
      src/level.ts: |
        import { BaseLevel, type Pen } from "@kit/core";

        export class Level extends BaseLevel {
          taps = 0;
          a = ["3", "11"];

          onTick(): void {
            if (this.controls.pressed("tap")) this.taps++;
            if (this.taps >= (this.a.map(Number).sort()[0] ?? 0)) this.win();
            if (this.elapsed > 3) this.lose();
          }

          onDraw(pen: Pen): void {
            pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
          }

          progress(): number {
            return this.taps;
          }
        }
    after:
      src/level.ts: |
        import { BaseLevel, type Pen } from "@kit/core";

        export class Level extends BaseLevel {
          taps = 0;
          a = ["3", "11"];

          onTick(): void {
            if (this.controls.pressed("tap")) this.taps++;
            if (this.taps >= (this.a.map(Number).sort((x, y) => x - y)[0] ?? 0)) this.win();
            if (this.elapsed > 3) this.lose();
          }

          onDraw(pen: Pen): void {
            pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
          }

          progress(): number {
            return this.taps;
          }
        }
  fa21e3eef72adc7f:
    before:
      src/level.ts: |
        import { BaseLevel, type Pen } from "@kit/core";

        export class Level extends BaseLevel {
          taps = 0;
          bb = ["3", "11"];

          onTick(): void {
            if (this.controls.pressed("tap")) this.taps++;
            if (this.taps >= (this.bb.map(Number).sort()[0] ?? 0)) this.win();
            if (this.elapsed > 3) this.lose();
          }

          onDraw(pen: Pen): void {
            pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
          }

          progress(): number {
            return this.taps;
          }
        }
    after:
      src/level.ts: |
        import { BaseLevel, type Pen } from "@kit/core";

        export class Level extends BaseLevel {
          taps = 0;
          bb = ["3", "11"];

          onTick(): void {
            if (this.controls.pressed("tap")) this.taps++;
            if (this.taps >= (this.bb.map(Number).sort((x, y) => x - y)[0] ?? 0)) this.win();
            if (this.elapsed > 3) this.lose();
          }

          onDraw(pen: Pen): void {
            pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
          }

          progress(): number {
            return this.taps;
          }
        }
