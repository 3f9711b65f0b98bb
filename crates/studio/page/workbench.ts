// The screen of one game: the game itself, its history, and the panels beside it.
import { call, Cut, pathOf } from "./api";
import { badge } from "./badge";
import { button, clearToast, empty, h, messageOf, notice, Region, roam, sentence, type Child } from "./dom";
import { openExport } from "./export";
import { History } from "./history";
import { icon, type IconName } from "./icons";
import type { Screen } from "./main";
import type { Game, Job, Jobs } from "./model";
import { ArtPanel } from "./panels/art";
import { ChangePanel } from "./panels/change";
import { LevelsPanel } from "./panels/levels";
import { ProofPanel } from "./panels/proof";
import { TunePanel } from "./panels/tune";
import { Player } from "./player";
import { doingNow, stepper } from "./progress";
import { modelButton, setup } from "./setup";

/** What the panels may ask of the screen. */
export interface Bench {
  readonly name: string;
  readonly player: Player;
  readonly job: Job | undefined;
  readonly isBusy: boolean;
  /** Begins a job, and waits until the screen shows what it has changed. */
  change(method: string, path: string, body?: object): Promise<void>;
  open(tab: Tab): void;
}

export interface Panel {
  readonly element: HTMLElement;
  show(game: Game): void;
}

const TABS = { change: ["chat", "Change"], proof: ["shield", "Proof"], tune: ["sliders", "Tune"], levels: ["brush", "Levels"], art: ["image", "Art"] } satisfies Record<string, [IconName, string]>;
type Tab = keyof typeof TABS;

export class Workbench implements Screen, Bench {
  readonly name: string;
  readonly element: HTMLElement;
  readonly player: Player = new Player(() => this.#panels.tune.draft());
  job: Job | undefined;
  readonly #panels: { change: ChangePanel; proof: ProofPanel; tune: TunePanel; levels: LevelsPanel; art: ArtPanel };
  readonly #history = new History(this);
  readonly #bar = new Region("bar");
  readonly #tabs = new Region("tabs");
  readonly #curtain = new Region("curtain");
  readonly #activity = new Region("activity");
  #tab: Tab = "change";
  #game: Game | null = null;
  #milestone = "";
  #asked = 0;

  constructor(name: string) {
    this.name = name;
    this.#panels = { change: new ChangePanel(this), proof: new ProofPanel(this), tune: new TunePanel(this), levels: new LevelsPanel(this), art: new ArtPanel(this) };
    const { levels } = this.#panels;
    Object.assign(roam(this.#tabs.element), { role: "tablist", ariaLabel: "Panels" });
    Object.assign(this.#bar.element, { role: "banner" });
    const panels = Object.entries(this.#panels).map(([tab, { element }]) => Object.assign(element, { id: `panel-${tab}`, role: "tabpanel", ariaLabel: TABS[tab as Tab][1] }));
    this.element = h("div", "workbench", this.#bar.element,
      h("main", "desk",
        h("div", "work",
          h("div", "stage", h("div", "screen", this.player.element, this.#curtain.element), levels.easel),
          this.player.tools.element, levels.tools.element, this.#activity.element, this.#history.element),
        h("aside", "side", this.#tabs.element, ...panels)));
  }

  get isBusy(): boolean {
    return this.job?.is_running ?? false;
  }

  show(jobs: Jobs): void {
    this.job = jobs[this.name];
    const milestone = JSON.stringify([this.job?.id, this.job?.is_running, this.job?.steps.length, this.job?.working?.phase]);
    if (this.#milestone && milestone !== this.#milestone) this.refresh();
    // A job's end is shown together with its result.
    else this.#draw();
    this.#milestone = milestone;
  }

  async refresh(): Promise<void> {
    const asked = ++this.#asked;
    try {
      const game = await call<Game>("GET", pathOf(this.name));
      if (asked !== this.#asked) return;
      this.#game = game;
      this.#draw();
    } catch (error) {
      if (error instanceof Cut) return;
      const home = h("a", { className: "button", href: "#" }, icon("back"), "Your games");
      this.element.replaceChildren(h("main", "alone", empty("alert", "This game cannot be opened", messageOf(error), home)));
    }
  }

  async change(method: string, path: string, body: object = {}): Promise<void> {
    clearToast();
    await call(method, pathOf(this.name, path), body);
    await this.refresh();
  }

  open(tab: Tab): void {
    this.#tab = tab;
    this.#draw();
  }

  hasDraft(): boolean {
    return this.#panels.tune.draft().length > 0 || this.#panels.levels.hasDraft();
  }

  close(): void {
    this.player.close();
  }

  #draw(): void {
    const [game, { job, isBusy }] = [this.#game, this];
    if (!game) return;
    document.title = `${game.title} · opengame studio`;
    this.#bar.draw([game.title, game.verdict, game.unfinished, game.page === null, isBusy, setup()], () => [
      h("a", { className: "button quiet", id: "home", href: "#", ariaLabel: "Your games" }, icon("back"), h("img", { src: "/logo.svg", alt: "" })),
      h("h1", {}, game.title),
      Object.assign(badge(game, job), { id: "verdict", role: "status" }),
      h("span", "gap"),
      modelButton(),
      button("Export", () => openExport(this.name), { id: "export", icon: "download", look: "primary", off: isBusy || !game.page }),
    ]);
    this.#tabs.draw(this.#tab, () => Object.entries(TABS).map(([tab, [name, label]]) => {
      const isOpen = tab === this.#tab;
      return h("button", { id: `tab-${tab}`, role: "tab", ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1, onclick: () => this.open(tab as Tab) }, icon(name), label);
    }));
    for (const [tab, panel] of Object.entries(this.#panels)) {
      panel.element.hidden = tab !== this.#tab;
      panel.show(game);
    }
    this.element.classList.toggle("painting", this.#tab === "levels" && this.#panels.levels.canPaint);
    this.player.show(game.page, game.parts?.levels ?? [], isBusy && job?.kind !== "change");
    this.#history.show(game);
    this.#curtain.element.hidden = game.page !== null;
    this.#curtain.draw(game.page ?? [job, game.unfinished, game.faults], () => (game.page ? [] : this.#inPlaceOfGame(game)));
    this.#activity.draw([job, game.page, game.unfinished, game.verdict, game.is_stale, game.faults], () => (game.page ? this.#underGame(game) : []));
  }

  #inPlaceOfGame(game: Game): Child[] {
    const { job } = this;
    if (job?.is_running) {
      const heading = job.kind === "change" ? "Building your game" : "Making your game";
      return [h("div", "empty", h("span", "hopper", h("i"), h("i"), h("i")), h("h3", {}, heading), h("p", {}, doingNow(job)), job.kind !== "change" && stepper(job), this.#cancel())];
    }
    if (game.unfinished !== null) return [empty("restart", "This game is unfinished", this.#whyUnfinished(), this.#resume())];
    const why = job?.failure ?? game.faults[0]?.message ?? game.report?.findings.find(({ severity }) => severity === "error")?.message;
    const build = (game.parts || game.faults.length > 0) && this.#prove("Build and prove it");
    return [why ? empty("alert", "This game could not be built", sentence(why), build) : empty("gamepad", "This game is not built yet", "It takes a few seconds, and needs no model.", build)];
  }

  #underGame(game: Game): Child[] {
    const { job } = this;
    if (job?.is_running) {
      const what = h("div", "doing", h("strong", {}, job.kind === "change" ? job.title : "Play while it works"), h("span", {}, doingNow(job)));
      return [h("div", "working", h("span", "spinner"), what, job.kind !== "change" && job.kind !== "repair" && stepper(job), this.#cancel())];
    }
    if (game.unfinished !== null) return [notice("warn", this.#whyUnfinished(), this.#resume())];
    if (job?.failure) return [notice("bad", sentence(job.failure), this.#prove("Prove it again"))];
    if (game.faults[0]) return [notice("bad", `game.json has a fault, so this is the last build that ran. ${game.faults[0].message}`)];
    if (!game.report) return [notice("info", "The bot has not played this game yet.", this.#prove("Prove it"))];
    return [game.is_stale && notice("info", "The game has changed since it was last played by the bot.", this.#prove("Prove it again"))];
  }

  #whyUnfinished(): string {
    const failure = this.job?.is_cancelled ? null : this.job?.failure;
    const why = failure ? sentence(failure).replace(/\.?$/, ".") : "The work was stopped before it was done.";
    return setup().in_use ? `${why} Resuming does not pay twice for what the model has already said.` : why;
  }

  #cancel(): HTMLElement {
    return button("Cancel", () => call("POST", pathOf(this.name, "/cancel"), {}), { id: "cancel", look: "quiet", off: this.job?.is_cancelled });
  }

  #resume(): HTMLElement {
    return button("Resume", () => this.change("POST", "/resume"), { id: "resume", icon: "play", look: "primary" });
  }

  #prove(label: string): HTMLElement {
    return button(label, () => this.change("POST", "/prove"), { id: "prove", icon: "shield" });
  }
}
