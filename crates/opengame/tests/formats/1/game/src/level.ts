import { BaseLevel, type Pen } from "@kit/core";

export class Level extends BaseLevel {
  taps = 0;

  onTick(): void {
    if (this.controls.pressed("tap")) this.taps++;
    if (this.taps >= this.tuning.taps) this.win();
    if (this.elapsed > 3) this.lose();
  }

  onDraw(pen: Pen): void {
    pen.sprite("lamp", 640, 360, { width: 100 + this.taps * 40, angle: this.elapsed * 20 });
  }

  progress(): number {
    return this.taps;
  }
}
