// The strip of steps under the game.
import { picture } from "./api";
import { VERDICTS } from "./badge";
import { h, Region, attempt } from "./dom";
import { icon } from "./icons";
import type { Game, Step } from "./model";
import type { Bench } from "./workbench";

export class History {
  readonly #strip = new Region("strip");
  readonly element = h("section", { className: "history", ariaLabel: "History" },
    h("div", "heading", h("h2", {}, "History"), h("p", {}, "Go back to any step. Nothing is lost.")), this.#strip.element);
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  show({ history }: Game): void {
    this.element.hidden = history.length === 0;
    this.element.classList.toggle("waiting", this.#bench.isBusy);
    const { element } = this.#strip;
    if (this.#strip.draw(history, () => history.map((step) => this.#step(step)))) element.scrollLeft = element.scrollWidth;
  }

  #step({ number, label, picture: file, verdict, is_present }: Step): HTMLElement {
    const [tone, name, said] = VERDICTS[verdict];
    const goBack = (): unknown => !is_present && attempt(() => this.#bench.change("POST", "/back", { to: number }));
    const title = is_present ? `The present step: ${label}` : `Go back to checkpoint ${number}: ${label}`;
    return h("button", { className: "step", id: `step-${number}`, title, ariaLabel: `${title}. ${said}.`, ariaCurrent: is_present ? "step" : null, onclick: goBack },
      h("span", "cover",
        file ? picture(this.#bench.name, file) : icon("file"),
        verdict !== "unproven" && h("span", `seal ${tone}`, icon(verdict === "proven" ? "check" : name)),
        !is_present && h("span", "offer", icon("undo"), "Go back")),
      h("span", "label", label));
  }
}
