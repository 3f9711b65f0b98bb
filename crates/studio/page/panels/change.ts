// What has been asked for, what the latest job did, and the box for the next request.
import { button, empty, h, notice, Region, sendOnEnter, sentence, type Child } from "../dom";
import { icon } from "../icons";
import type { Game, Job } from "../model";
import { PHASES } from "../progress";
import { openSetup, setup } from "../setup";
import type { Bench, Panel } from "../workbench";

export class ChangePanel implements Panel {
  readonly #thread = new Region("scroll thread");
  readonly #foot = new Region("foot");
  readonly #request = h("textarea", { id: "request", rows: 2, ariaLabel: "Ask for a change", placeholder: "Ask for a change, such as “add a boss to the last level”" });
  readonly element = h("section", "panel", this.#thread.element, this.#foot.element);
  readonly #send: HTMLButtonElement;
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
    const send = async (): Promise<void> => {
      await bench.change("POST", "/edit", { request: this.#request.value });
      this.#request.value = "";
    };
    this.#send = button("Ask for this change", send, { id: "ask", icon: "send", look: "primary", bare: true });
    sendOnEnter(this.#request, this.#send);
  }

  show(game: Game): void {
    const { job, isBusy } = this.#bench;
    const asked = game.parts ? [game.parts.prompt, ...game.parts.changes].filter(Boolean) : [];
    const talk = job?.kind === "change" ? undefined : job;
    const latest = game.unfinished ?? (talk?.kind === "edit" && (isBusy || talk.failure) ? talk.title : null);
    if (latest !== null && latest !== asked.at(-1)) asked.push(latest);
    const summary = isBusy || game.is_stale ? null : game.report;
    const isBroken = !isBusy && game.faults.length > 0;
    const { element } = this.#thread;
    const hasChanged = this.#thread.draw([asked, talk?.steps, talk?.failure, summary, game.verdict, isBroken], () => [
      isBroken && empty("alert", "The design has a fault", "Mend game.json in an editor, or go back to an earlier step."),
      ...asked.map((text) => h("p", "bubble", text)),
      talk && talk.steps.length > 0 && log(talk),
      talk?.failure && !talk.is_cancelled && notice("bad", sentence(talk.failure)),
      summary && summary.levels.length > 0 && this.#summary(game),
    ]);
    if (hasChanged) element.scrollTop = element.scrollHeight;
    this.#send.ariaDisabled = String(isBusy || !game.parts);
    this.#foot.draw(setup().in_use, () => (setup().in_use ? [h("div", "composer small", this.#request, this.#send)] : this.#withoutModel()));
  }

  #summary({ report, verdict }: Game): HTMLElement {
    const { levels = [], requirements = [] } = report ?? {};
    const won = levels.filter((level) => level.won).length;
    const met = requirements.filter(({ status }) => status === "proven" || status === "judged").length;
    const news = { proven: "Ready to play", partly: "It runs, but is only partly proven", faulty: "The playtest found faults", unproven: "Not proven yet" }[verdict];
    return h("button", { className: `summary ${verdict}`, id: "summary", onclick: () => this.#bench.open("proof") },
      h("span", "emblem", icon(verdict === "proven" ? "shield" : "alert")),
      h("span", {}, h("strong", {}, news), h("small", {}, `${won}/${levels.length} levels won · ${met}/${requirements.length} requirements met`)));
  }

  #withoutModel(): Child[] {
    return [
      h("div", { className: "invitation", id: "needs-model" },
        h("strong", {}, "Changes in plain words need a model"),
        h("p", {}, "Add a key for a provider such as OpenAI, Anthropic or Gemini, or use Ollama on this computer. Tune, Levels and Art work without one."),
        button("Set up a model", openSetup, { icon: "plug" })),
    ];
  }
}

function log({ steps }: Job): HTMLElement {
  return h("ol", { className: "log", ariaLabel: "What was done" }, ...steps.map(({ phase, text }) => h("li", {}, h("b", {}, PHASES[phase]), h("span", {}, sentence(text)))));
}
