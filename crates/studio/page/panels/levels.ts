// The palette beside a map that is being painted.
import { button, empty, h, notice, Region, roam, words, type Child } from "../dom";
import { icon } from "../icons";
import type { Game, Level, Parts } from "../model";
import { levelChips } from "../player";
import type { Bench, Panel } from "../workbench";
import { Easel } from "./easel";
import { EMPTY, Sketch } from "./sketch";

/** As the design's rules have it. */
const MOST_CELLS = { across: 2000, all: 60_000 };

export class LevelsPanel implements Panel {
  readonly #body = new Region("scroll");
  readonly #foot = new Region("foot actions");
  readonly element = h("section", "panel", this.#body.element, this.#foot.element);
  readonly tools = new Region("tools easel-tools");
  readonly #bench: Bench;
  readonly #easel: Easel;
  /** By level id. */
  readonly #sketches = new Map<string, Sketch>();
  #game: Game | null = null;
  #index = 0;
  #mark: string | null = null;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#easel = new Easel(bench.name, () => this.#draw());
  }

  get easel(): HTMLElement {
    return this.#easel.element;
  }

  get canPaint(): boolean {
    return this.#sketches.size > 0;
  }

  hasDraft(): boolean {
    return [...this.#sketches.values()].some(({ isChanged }) => isChanged);
  }

  show(game: Game): void {
    this.#game = game;
    const levels = game.parts?.levels.filter(({ map }) => map.some(Boolean)) ?? [];
    for (const id of this.#sketches.keys()) if (game.parts && !levels.some((level) => level.id === id)) this.#sketches.delete(id);
    for (const { id, map } of levels) {
      const sketch = this.#sketches.get(id);
      const isSaved = String(sketch?.map) === String(map) && sketch?.isChanged;
      const isOutdated = sketch && String(sketch.base) !== String(map) && !sketch.isChanged;
      if (!sketch || isSaved || isOutdated) this.#sketches.set(id, new Sketch(map));
    }
    this.#draw();
  }

  #draw(): void {
    const [game, { isBusy }] = [this.#game, this.#bench];
    const parts = game?.parts;
    this.#index = Math.min(this.#index, Math.max(0, (parts?.levels.length ?? 0) - 1));
    const level = parts?.levels[this.#index];
    const sketch = level && this.#sketches.get(level.id);
    const mark = (this.#mark ??= parts?.brushes[0]?.mark ?? null) ?? EMPTY;
    const names = parts?.levels.map(({ id, name }) => (this.#sketches.get(id)?.isChanged ? `${name} •` : name)) ?? [];
    const update = (act: () => unknown) => (): void => {
      act();
      this.#draw();
    };
    this.#easel.show(parts && level && sketch ? { parts, level, sketch, mark } : null);
    this.easel.hidden = this.#foot.element.hidden = !sketch;
    this.tools.draw([names, this.#index, sketch?.canUndo], () => [
      levelChips("paint", names, this.#index, (index) => update(() => (this.#index = index))()),
      button("Undo", update(() => level && this.#sketches.get(level.id)?.undo()), { id: "undo", icon: "undo", look: "quiet", off: !sketch?.canUndo }),
    ]);
    if (!game || !parts || !level || !sketch) {
      const why = parts ? "This level is laid out by the game's code, and has no map. Try Tune, or ask for a change." : "Its levels appear here once the game is designed.";
      return void this.#body.draw(why, () => [empty("brush", "No map to paint", why)]);
    }
    const result = sketch.isChanged || game.is_stale || isBusy ? undefined : game.report?.levels.find(({ id }) => id === level.id);
    this.#body.draw([parts.brushes, level, mark, sketch.columns, sketch.rows, result], () => [
      h("h2", {}, "Brushes"),
      this.#palette(parts, level, mark),
      h("h2", {}, "Size"),
      this.#size(level, sketch),
      h("p", "quiet keys", "Drag to paint, and right-click to erase. Or move with ", h("kbd", {}, "arrows"), ", paint with ", h("kbd", {}, "Space"), " and erase with ", h("kbd", {}, "Delete"), "."),
      result && this.#result(game, level, result.won),
    ]);
    this.#foot.draw([level.id, sketch.isChanged, isBusy], () => [
      button("Play it", () => this.#play(), { id: "play-level", icon: "play", look: "quiet", off: sketch.isChanged }),
      h("span", "gap"),
      button("Discard", update(() => this.#discard()), { id: "discard-map", look: "quiet", off: !sketch.isChanged }),
      button("Save and prove", () => this.#bench.change("POST", "/map", { level: level.id, map: this.#sketches.get(level.id)?.map }), { id: "save-map", look: "primary", off: !sketch.isChanged || isBusy }),
    ]);
  }

  #palette({ brushes }: Parts, level: Level, chosen: string): HTMLElement {
    const choice = (mark: string, name: string, swatch: HTMLElement, index: number): HTMLElement => {
      const onclick = (): void => {
        this.#mark = mark;
        this.#draw();
      };
      return h("button", { id: `brush-${index}`, className: "brush", role: "radio", ariaChecked: String(mark === chosen), tabIndex: mark === chosen ? 0 : -1, title: name, onclick }, swatch, h("span", {}, name));
    };
    const choices = brushes.map((brush, index) => choice(brush.mark, words(brush.name), this.#easel.swatch(brush, level), index));
    return roam(h("div", { className: "palette", role: "radiogroup", ariaLabel: "Brushes" }, ...choices, choice(EMPTY, "Eraser", h("span", "swatch", icon("eraser")), brushes.length)));
  }

  #size(level: Level, { columns, rows }: Sketch): HTMLElement {
    const field = (id: string, value: number, other: number): HTMLInputElement =>
      h("input", { id, type: "number", min: "1", max: String(Math.min(MOST_CELLS.across, Math.floor(MOST_CELLS.all / other))), required: true, value: String(value) });
    const [across, down] = [field("columns", columns, rows), field("rows", rows, columns)];
    across.onchange = down.onchange = () => {
      if (!across.reportValidity() || !down.reportValidity()) return;
      this.#sketches.get(level.id)?.resize(across.valueAsNumber, down.valueAsNumber);
      // Once the focus has moved on, so that it is kept.
      setTimeout(() => this.#draw());
    };
    return h("div", "pair", h("label", "field", h("span", {}, "Columns"), across), h("label", "field", h("span", {}, "Rows"), down));
  }

  #result({ report }: Game, { id, name }: Level, won: boolean): Child {
    const index = won ? report?.levels.findIndex((level) => level.id === id) : report?.findings.findIndex(({ level, inputs }) => level === id && inputs);
    const watch = (): void => {
      this.#bench.open("proof");
      if (index !== -1) this.#bench.player.replay(won ? `The bot's winning run of ${name}` : `How far the bot came in ${name}`, `${won ? "win" : "finding"}=${index}`);
    };
    const more = button(won ? "Watch" : "See why", watch, { id: "level-result", icon: "play" });
    return won ? notice("good", "The bot has won this level.", more) : notice("warn", "The bot found no way to win this level.", more);
  }

  #discard(): void {
    const level = this.#game?.parts?.levels[this.#index];
    if (level) this.#sketches.set(level.id, new Sketch(level.map));
  }

  #play(): void {
    this.#bench.open("tune");
    this.#bench.player.start(this.#index);
  }
}
