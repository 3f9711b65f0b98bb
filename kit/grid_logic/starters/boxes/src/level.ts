import { inset, type Pen } from "@kit/core";
import { GridLevel, solve, type Direction, type Piece } from "@kit/grid_logic";
import { isStuck, roomRules, type Room } from "./rules";

export class Level extends GridLevel<Room> {
  spots = this.board.find("spot");
  mostMoves = this.tuning.spareMoves > 0 ? solve(roomRules(this.board)).moves.length + this.tuning.spareMoves : null;
  rules = roomRules(this.board, this.mostMoves ?? Infinity);

  onStart(): void {
    this.hud("", () => `${this.placed(this.state)}/${this.spots.length}`, "%crate.key%");
    this.hud("Moves", () => (this.mostMoves ? `${this.state.moves}/${this.mostMoves}` : this.state.moves));
  }

  onTick(): void {
    this.play(this.direction(this.state.hero));
  }

  pieces({ hero, crates }: Room): Piece[] {
    return [
      ...crates.map((cell, id): Piece => ({ id, cell, sprite: "%crate.key%", fill: this.spots.includes(cell) ? "#5fd47c" : undefined })),
      { id: "hero", cell: hero, sprite: "%hero.key%", alive: true },
    ];
  }

  onChange(before: Room, after: Room): void {
    const moved = after.crates.find((crate, index) => crate !== before.crates[index]);
    if (moved === undefined) return this.sfx("land", 5);
    if (this.spots.includes(moved)) {
      this.sfx("collect", this.placed(after) * 2);
      this.fx.burst(this.board.centre(moved), "#8dffa6", 16);
    } else {
      this.sfx("land", -4);
      if (isStuck(this.board, moved)) this.fx.toast("That one is stuck. Go back, or start again.");
    }
  }

  onRefuse(direction: Direction): void {
    this.lunge("hero", this.board.next(this.state.hero, direction));
  }

  onEnd(outcome: "won" | "lost"): void {
    if (outcome === "won") this.win("Everything is in its place.");
    else this.lose("Out of moves.");
  }

  onDraw(pen: Pen): void {
    for (const spot of this.spots) {
      const box = inset(this.board.boxOf(spot), this.board.size * 0.1);
      const { x, y } = this.board.centre(spot);
      pen.below.circle(x, y, box.width / 2, { fill: pen.palette.ink, alpha: 0.3 });
      pen.below.circle(x, y, box.width / 2, { stroke: pen.palette.accent, lineWidth: 4 });
      pen.below.spriteIn("%spot.key%", inset(box, this.board.size * 0.16), { alpha: 0.9 + 0.1 * Math.sin(this.elapsed * 3) });
    }
  }

  private placed({ crates }: Room): number {
    return crates.filter((crate) => this.spots.includes(crate)).length;
  }
}
