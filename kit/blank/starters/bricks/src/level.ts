import { BaseLevel, Health, HEIGHT, TILE, type Entity, type Pen } from "@kit/core";
import { Ball } from "./ball";

const ROWS = ["#c92f55", "#d96a1f", "#c9a21f", "#2fa562", "#2f8fd9"];

export class Level extends BaseLevel {
  lives = this.tuning.lives;
  paddle!: Entity<"paddle">;
  /** The ball that waits on the paddle. */
  held: Ball | null = null;
  wideUntil = 0;
  private pointerX = 0;

  onStart(): void {
    this.terrain.edges.bottom = false;
    this.paddle = this.spawn("paddle", this.terrain.width / 2, HEIGHT - 84);
    this.held = this.addBall();
    this.hud("Lives", () => this.lives);
    this.hud("Left", () => this.allWith(Health).length, "%brick.key%");
    this.onContact("shot", "paddle", (ball, paddle) => {
      if (ball.vy <= 0) return;
      ball.get(Ball).launch((ball.x - paddle.x) / (paddle.hitWidth / 2));
      this.emit("bounce", paddle, ball);
    });
    this.onContact("wide", "paddle", (drop) => this.pickUp(drop, () => (this.wideUntil = this.elapsed + this.tuning.wideSeconds)));
    this.onContact("multi", "paddle", (drop) => this.pickUp(drop, () => [-0.5, 0.5].forEach((way) => this.addBall().launch(way))));
    this.on("hurt", (brick) => brick.is("tough") && brick.setTexture("cracked"));
    this.on("defeat", ({ x, y }) => {
      if (this.random.next() < this.tuning.dropChance) this.spawn(this.random.pick(["wide", "multi"] as const), x, y).vy = 190;
    });
  }

  onTick(dt: number): void {
    this.steer(dt);
    for (const entity of this.all()) if (entity.top > HEIGHT) entity.destroy();
    if (this.allWith(Health).length === 0) return this.win();
    if (this.allWith(Ball).length === 0) {
      this.sfx("hurt");
      this.fx.shake();
      if (--this.lives === 0) return this.lose();
      this.held = this.addBall();
    }
    this.held?.entity.setPosition(this.paddle.x, this.paddle.top - 14);
    if (this.held && this.controls.pressed("serve")) {
      this.held.launch(this.random.between(-0.3, 0.3));
      this.held = null;
    }
  }

  onDraw(pen: Pen): void {
    const { ink, panel, text, accent } = pen.palette;
    const field = { x: -9, y: 62, width: this.terrain.width + 18, height: HEIGHT };
    pen.below.rect(field, { fill: ink, radius: 18, alpha: 0.35 });
    for (const [stroke, lineWidth] of [[ink, 20], [panel, 15], [accent, 4]] as const) pen.below.rect(field, { stroke, lineWidth, radius: 18 });
    for (const { entity: brick } of this.allWith(Health)) {
      const fill = brick.is("tough") ? "#46308f" : ROWS[Math.floor(brick.y / TILE) % ROWS.length];
      pen.below.rect({ x: brick.x - 23, y: brick.y - 23, width: 46, height: 46 }, { fill, stroke: ink, lineWidth: 2, radius: 9 });
    }
    for (const { x, y, vx, vy } of this.all("shot")) {
      for (const back of [1, 2, 3]) pen.below.circle(x - vx * back * 0.025, y - vy * back * 0.025, 11 - back * 2, { fill: text, alpha: 0.5 - back * 0.12 });
    }
  }

  private steer(dt: number): void {
    const { paddle, pointerX } = this;
    paddle.setScale(this.elapsed < this.wideUntil ? 1.6 : 1, 1);
    paddle.hitWidth = paddle.displayWidth;
    this.pointerX = this.controls.pointer?.x ?? 0;
    const wanted = this.pointerX === pointerX ? paddle.x + this.controls.axis("left", "right") * this.tuning.paddleSpeed * dt : this.pointerX;
    paddle.x = Math.max(paddle.hitWidth / 2, Math.min(this.terrain.width - paddle.hitWidth / 2, wanted));
  }

  addBall(): Ball {
    return this.spawn("shot", this.paddle.x, this.paddle.top - 14).add(new Ball({ speed: this.spec.props.ballSpeed }));
  }

  private pickUp(drop: Entity, grant: () => void): void {
    this.emit("collect", drop);
    drop.destroy();
    grant();
  }
}
