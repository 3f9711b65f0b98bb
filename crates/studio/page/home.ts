// The first screen: an idea, and the gallery.
import { call, picture } from "./api";
import { badge } from "./badge";
import { attempt, button, counted, empty, h, messageOf, notice, Region, sendOnEnter } from "./dom";
import { icon } from "./icons";
import type { Screen } from "./main";
import type { Card, Jobs } from "./model";
import { modelButton, openSetup, setup } from "./setup";

const IDEAS = [
  ["Platformer", "A fox runs and jumps through a snowy forest, collecting gems and stomping on slimes."],
  ["Tower defence", "Tower defence in a desert: build towers to stop waves of scorpions."],
  ["Match three", "A match-three puzzle with fruit in a candy land."],
  ["Card battle", "A card battle in which a wizard fights a dragon in a castle."],
] as const;

export function linkTo(game: string): string {
  return `#${new URLSearchParams({ game })}`;
}

export class Home implements Screen {
  readonly element: HTMLElement;
  readonly #idea = h("textarea", { id: "idea", rows: 3, ariaLabel: "Your idea for a game", placeholder: "A penguin slides across the ice, collecting fish and dodging seals…" });
  readonly #offline = h("input", { type: "checkbox", id: "offline" });
  readonly #model = new Region();
  readonly #mode = new Region("mode");
  readonly #refusal = new Region();
  readonly #gallery = new Region("gallery");
  #listing: { folder: string; games: Card[] } | null = null;
  #jobs: Jobs = {};
  #running = "";

  constructor() {
    document.title = "opengame studio";
    const make = button("Make it", () => this.#make(), { id: "make", icon: "spark", look: "primary large" });
    sendOnEnter(this.#idea, make);
    this.#refusal.element.role = "alert";
    const suggest = (idea: string): void => Object.assign(this.#idea, { value: idea }).focus();
    this.element = h("div", "home",
      h("header", "bar", h("span", "brand", h("img", { src: "/logo.svg", alt: "" }), "opengame", h("span", {}, "studio")), h("span", "gap"), this.#model.element),
      h("main", {},
        h("section", "hero",
          h("h1", {}, "What shall we ", h("em", {}, "play"), "?"),
          h("p", "lead", "Describe a game. It is designed, drawn and built, and a bot plays it to prove that it can be won."),
          h("div", "composer", this.#idea, h("div", "composer-foot", this.#mode.element, make)),
          this.#refusal.element,
          h("div", "ideas", h("span", {}, "Try"), ...IDEAS.map(([label, idea]) => button(label, () => suggest(idea), { look: "chip" })))),
        this.#gallery.element));
    queueMicrotask(() => this.#idea.focus());
  }

  show(jobs: Jobs): void {
    this.#jobs = jobs;
    const running = Object.keys(jobs).filter((name) => jobs[name]?.is_running).join("/");
    if (running !== this.#running) this.refresh();
    this.#running = running;
    this.#model.draw(setup(), () => [modelButton()]);
    this.#mode.draw(setup().in_use, () =>
      setup().in_use
        ? [h("label", "check", this.#offline, "Use the offline designer instead")]
        : [h("span", {}, "The offline designer makes familiar kinds of game. For any idea, "), button("set up a model", openSetup, { look: "link" })]);
    const listing = this.#listing;
    if (!listing) return;
    const { folder, games } = listing;
    this.#gallery.draw([listing, running], () => [
      h("div", "heading", h("h2", {}, "Your games"), h("p", { title: folder }, games.length > 0 && `${counted(games.length, "game")} in ${folder}`)),
      games.length > 0
        ? h("ul", "cards", ...games.map((game) => h("li", {}, this.#card(game))))
        : empty("gamepad", "No games yet", `Each game that you make appears here, and gets a folder of its own in ${folder}`),
    ]);
  }

  refresh(): void {
    void attempt(async () => {
      this.#listing = await call("GET", "games");
      this.show(this.#jobs);
    });
  }

  #card(game: Card): HTMLElement {
    return h("a", { className: "card", id: `card-${game.name}`, href: linkTo(game.name) },
      h("div", "cover", game.picture ? picture(game.name, game.picture) : icon("gamepad")),
      h("div", "card-title", h("h3", {}, game.title), badge(game, this.#jobs[game.name])),
      h("p", {}, game.tagline || game.unfinished));
  }

  async #make(): Promise<void> {
    try {
      const { name } = await call<{ name: string }>("POST", "games", { idea: this.#idea.value, offline: this.#offline.checked });
      location.hash = linkTo(name);
    } catch (error) {
      this.#refusal.draw(messageOf(error), () => [notice("bad", messageOf(error))]);
      this.#idea.focus();
    }
  }
}
