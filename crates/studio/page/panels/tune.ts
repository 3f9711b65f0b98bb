// Sliders for the design's numbers. They act on the running game at once, and on its files when saved.
import { picture } from "../api";
import { button, counted, empty, h, Region, words, type Child } from "../dom";
import { icon } from "../icons";
import type { Game, Knob, Parts } from "../model";
import type { Bench, Panel } from "../workbench";

/** Whole numbers with these names are measures, and may take a fraction. */
const MEASURES = /grip|chance|seconds|cooldown|height|cells|mercy|reach|bounce|rage|rate|scale|factor/i;

function idOf({ owner, name }: Knob): string {
  return ["knob", owner?.entity, owner?.behaviour, name].filter(Boolean).join("-");
}

/** The design gives no limits, so they follow from the present value. The box beside a slider takes any number. */
function rangeOf({ name, value }: Knob): { min: string; max: string; step: string } {
  const size = Math.abs(value);
  const isShare = /grip|chance/i.test(name) && size <= 1;
  const max = isShare ? 1 : size === 0 ? 5 : Number.isInteger(value) ? Math.max(5, size * 3) : Number((size * 3).toPrecision(2));
  const isCount = Number.isInteger(value) && !MEASURES.test(name);
  const step = isCount ? 1 : Math.min(1, 10 ** Math.floor(Math.log10(max / 50)));
  return { min: String(value < 0 ? -max : 0), max: String(max), step: String(Number(step.toPrecision(1))) };
}

export class TunePanel implements Panel {
  readonly #body = new Region("scroll");
  readonly #foot = new Region("foot actions");
  readonly element = h("section", "panel", this.#body.element, this.#foot.element);
  readonly #bench: Bench;
  readonly #turned = new Map<string, number>();
  #parts: Parts | null = null;
  #resets = 0;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  /** The knobs that differ from what is saved. */
  draft(): Knob[] {
    return (this.#parts?.knobs ?? []).flatMap((knob) => {
      const value = this.#turned.get(idOf(knob)) ?? knob.value;
      return value === knob.value ? [] : [{ ...knob, value }];
    });
  }

  show({ parts }: Pick<Game, "parts">): void {
    this.#parts = parts;
    for (const knob of parts?.knobs ?? []) if (this.#turned.get(idOf(knob)) === knob.value) this.#turned.delete(idOf(knob));
    this.#body.draw([parts?.knobs, parts?.portraits, this.#resets], () => {
      if (!parts?.knobs.length) return [empty("sliders", "Nothing to tune", parts ? "This game's design holds no numbers of its own." : "Speeds, lives and other numbers appear here once the game is designed.")];
      const entities = [...new Set(parts.knobs.map(({ owner }) => owner?.entity))];
      return [h("p", "quiet", "The running game follows as you drag. Starting values, such as lives, take hold when the level restarts."), ...entities.map((entity) => this.#group(parts, entity))];
    });
    this.#drawFoot();
  }

  #group({ knobs, portraits }: Parts, entity: string | undefined): HTMLElement {
    const portrait = entity && portraits[entity];
    const heading = h("h2", "with-picture", portrait ? picture(this.#bench.name, portrait) : icon("sliders"), entity ? words(entity) : "Rules");
    const own = knobs.filter(({ owner }) => owner?.entity === entity);
    const subheading = ({ owner }: Knob, index: number): Child => owner && owner.behaviour !== own[index - 1]?.owner?.behaviour && h("h3", {}, words(owner.behaviour));
    return h("section", "knobs", heading, ...own.flatMap((knob, index) => [subheading(knob, index), this.#knob(knob)]));
  }

  #knob(knob: Knob): HTMLElement {
    const [id, name] = [idOf(knob), words(knob.name)];
    const ariaLabel = [knob.owner?.entity, knob.owner?.behaviour, knob.name].flatMap((part) => (part ? [words(part)] : [])).join(", ");
    const slider = h("input", { id, type: "range", ariaLabel, ...rangeOf(knob) });
    const box = h("input", { id: `${id}-value`, type: "number", step: "any", ariaLabel });
    const row = h("div", "knob", h("label", { htmlFor: id }, name), slider, box);
    const display = (value: number, typed?: HTMLInputElement): void => {
      for (const input of [slider, box]) if (input !== typed) input.value = String(value);
      slider.style.setProperty("--filled", `${(100 * (slider.valueAsNumber - Number(slider.min))) / (Number(slider.max) - Number(slider.min))}%`);
      row.classList.toggle("turned", value !== knob.value);
    };
    display(this.#turned.get(id) ?? knob.value);
    for (const input of [slider, box]) {
      input.oninput = () => {
        const value = input.valueAsNumber;
        if (!Number.isFinite(value)) return;
        this.#turned.set(id, value);
        display(value, input);
        this.#bench.player.tune([{ ...knob, value }]);
        this.#drawFoot();
      };
    }
    box.onblur = () => display(this.#turned.get(id) ?? knob.value);
    return row;
  }

  #drawFoot(): void {
    const [count, { isBusy }] = [this.draft().length, this.#bench];
    this.#foot.element.hidden = !this.#parts?.knobs.length;
    this.#foot.draw([count, isBusy], (): Child[] => [
      h("span", "gap quiet", count > 0 ? `${counted(count, "value")} not saved` : "All saved"),
      button("Reset", () => this.#reset(), { id: "reset-tuning", look: "quiet", off: count === 0 }),
      button("Save and prove", () => this.#bench.change("POST", "/tuning", this.draft()), { id: "save-tuning", look: "primary", off: count === 0 || isBusy }),
    ]);
  }

  #reset(): void {
    this.#bench.player.tune((this.#parts?.knobs ?? []).filter((knob) => this.#turned.has(idOf(knob))));
    this.#turned.clear();
    this.#resets++;
    this.show({ parts: this.#parts });
  }
}
