import { clickOn, inset, type Choice, type Pen, type SpriteKey } from "@kit/core";
import { DIRECTIONS, GridLevel, type Cell, type Piece } from "@kit/grid_logic";
import { tableRules, type Swap, type Table } from "./rules";

const SPRITES: SpriteKey[] = ["%first.key%", "%second.key%", "%third.key%", "%fourth.key%", "%fifth.key%"];

export class Level extends GridLevel<Table, Swap> {
  target = this.tuning.moves * this.spec.props.pointsPerMove;
  rules = tableRules(this.board, { ...this.tuning, kinds: SPRITES.length, target: this.target }, this.random.int(0, 2 ** 31));
  stepSeconds = 0.16;
  selected: Cell | null = null;
  hint: Swap | null = null;
  changedAt = 0;

  onStart(): void {
    const { seconds } = this.tuning;
    this.hud("Moves", () => this.state.movesLeft);
    this.hud("Goal", () => `${this.state.score}/${this.target}`);
    if (this.state.frost.length > 0) this.hud("", () => this.state.frost.length, "frost");
    if (seconds > 0) this.hud("Time", () => Math.max(0, Math.ceil(seconds - this.elapsed)));
  }

  onTick(): void {
    const { selected, picked, tuning } = this;
    const direction = picked === null ? this.direction() : DIRECTIONS.find((way) => selected !== null && this.board.next(selected, way) === picked);
    const swap = this.swipe ?? (selected !== null && direction ? { from: selected, direction } : null);
    if (swap || picked !== null) this.selected = swap || picked === selected ? null : picked;
    this.play(swap);
    if (this.busy) return;
    if (this.elapsed > this.changedAt + tuning.hintSeconds) this.hint ??= this.swaps()[0];
    if (tuning.seconds > 0 && this.elapsed > tuning.seconds) this.lose("Out of time.");
  }

  pieces({ gems }: Table): Piece[] {
    return gems.flatMap((gem, cell) => (gem ? [{ id: gem.id, cell, sprite: SPRITES[gem.kind], drop: gem.drop, fill: gem.blasts ? "#fff3c4" : undefined }] : []));
  }

  onChange(before: Table, after: Table): void {
    this.hint = null;
    this.changedAt = this.elapsed;
    if (after.score === before.score) return;
    const gone = this.board.open.filter((cell) => !after.gems[cell]);
    for (const cell of gone) this.fx.burst(this.board.centre(cell), "#ffe27a", 5);
    this.store.score += after.score - before.score;
    this.fx.float(this.board.centre(gone[gone.length >> 1]), `+${after.score - before.score}`);
    this.sfx("collect", Math.min(12, after.chain * 2 - 2));
    if (!gone.some((cell) => before.gems[cell]?.blasts)) return;
    this.sfx("explode");
    this.fx.shake();
  }

  onRefuse({ from, direction }: Swap): void {
    const to = this.board.next(from, direction);
    const [one, other] = [this.state.gems[from], this.state.gems[to]];
    if (!one || !other) return;
    this.lunge(one.id, to);
    this.lunge(other.id, from);
    this.sfx("deny");
  }

  onEnd(outcome: "won" | "lost"): void {
    if (outcome === "won") this.win("Goal reached.");
    else this.lose("Out of moves.");
  }

  onDraw(pen: Pen): void {
    const { board, hint, selected } = this;
    const shade = (cell: Cell, fill: string, alpha: number): void => pen.below.rect(inset(board.boxOf(cell), 2), { fill, alpha, stroke: "#ffffff", radius: 12 });
    for (const cell of this.state.frost) {
      shade(cell, "#8fdcff", 0.95);
      const { x, y, width } = inset(board.boxOf(cell), 7);
      for (const reach of [0.25, 0.45, 0.8]) pen.below.path([{ x, y: y + width * reach }, { x: x + width * reach, y }], { stroke: "#ffffff", alpha: 0.8 });
    }
    for (const cell of hint ? [hint.from, board.next(hint.from, hint.direction)] : []) shade(cell, pen.palette.accent, 0.4 + 0.3 * Math.sin(this.elapsed * 6));
    if (selected !== null) shade(selected, pen.palette.accent, 0.9);
    const meter = { ...board.box, x: board.box.x - 62, width: 30 };
    const height = meter.height * Math.min(1, this.state.score / this.target);
    pen.panel(inset(meter, -6));
    if (height > 0) pen.rect({ ...meter, y: meter.y + meter.height - height, height }, { fill: pen.palette.accent, radius: 15 });
  }

  /** Random clicks seldom make a match, so the playtester is offered those that do. */
  choices(): Choice[] {
    const swaps = this.busy ? [] : this.swaps();
    const cells = swaps.map(({ from, direction }) => (from === this.selected ? this.board.next(from, direction) : from));
    return [...super.choices(), ...cells.map((cell, index) => clickOn(this.board.boxOf(cell), swaps[index].from === this.selected ? 2000 : 20))];
  }

  /** Those that make a match. */
  swaps(): Swap[] {
    return this.rules.moves(this.state).filter((swap) => this.rules.step(this.state, swap));
  }
}
