// The frame in which the game runs. Whatever comes from it is model-written, and is read as two plain values.
import { button, h, Region } from "./dom";
import type { FromGame, Knob, Level, ToGame } from "./model";

export class Player {
  readonly element = h("div", { className: "player", id: "player" });
  readonly tools = new Region("tools");
  #frame: HTMLIFrameElement | null = null;
  #page: string | null = null;
  /** A newer build that waits for the player. */
  #newer: string | null = null;
  #replay: { label: string; query: string } | null = null;
  #levels: Level[] = [];
  #state: FromGame = { screen: "loading", level: 0 };
  /** The level to start once the game has loaded. */
  #wanted: number | null = null;
  readonly #draft: () => Knob[];
  readonly #closing = new AbortController();
  readonly #listen = ({ source, data }: MessageEvent<Partial<FromGame> | null>): void => {
    if (source && source === this.#frame?.contentWindow) this.#hear({ screen: String(data?.screen), level: Number(data?.level) || 0 });
  };

  constructor(draft: () => Knob[]) {
    this.#draft = draft;
    const { signal } = this.#closing;
    addEventListener("message", this.#listen, { signal });
    for (const type of ["blur", "focus", "focusin"]) addEventListener(type, () => setTimeout(() => this.#markFocus()), { signal });
  }

  close(): void {
    this.#closing.abort();
  }

  /** With `mayWait`, a level in play is not interrupted. */
  show(page: string | null, levels: Level[], mayWait: boolean): void {
    this.#levels = levels;
    const waits = mayWait && this.#state.screen === "playing" && !this.#replay;
    this.#newer = page !== this.#page && waits ? page : null;
    if (page !== this.#page && !waits) this.#load(page);
    this.#drawTools();
  }

  start(level: number): void {
    this.#wanted = level;
    if (this.#replay) this.#load(this.#page);
    else if (this.#state.screen !== "loading") this.#send({ start: level });
    this.#frame?.focus();
  }

  tune(knobs: Knob[]): void {
    if (this.#replay) this.#load(this.#page);
    else if (this.#state.screen !== "loading") this.#send({ tune: knobs });
  }

  replay(label: string, query: string): void {
    this.#load(this.#newer ?? this.#page, { label, query });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #load(page: string | null, replay: { label: string; query: string } | null = null): void {
    const { screen, level } = this.#state;
    if (!this.#replay && screen !== "loading") this.#wanted ??= screen === "title" || screen === "ending" ? null : level;
    [this.#page, this.#newer, this.#replay] = [page, null, replay];
    const takesFocus = !replay && [document.body, this.#frame].includes(document.activeElement as HTMLElement);
    this.#frame = page === null ? null : h("iframe", { title: replay ? "A replay" : "The game", allow: "autoplay; fullscreen; gamepad", inert: replay !== null });
    if (this.#frame) {
      // A replay gets no storage, so it begins as the bot did and leaves the player's records alone.
      this.#frame.sandbox.add("allow-scripts", ...(replay ? [] : ["allow-same-origin", "allow-pointer-lock"]));
      this.#frame.src = replay ? `${page}&${replay.query}` : `${page}`;
    }
    this.element.replaceChildren(h("span", "spinner"), ...(this.#frame ? [this.#frame] : []));
    this.element.dataset.mode = replay ? "replay" : "play";
    if (takesFocus) this.#frame?.focus({ preventScroll: true });
    this.#hear({ screen: "loading", level: 0 });
  }

  #hear(state: FromGame): void {
    const hasLoaded = this.#state.screen === "loading" && state.screen !== "loading" && !this.#replay;
    this.#state = state;
    Object.assign(this.element.dataset, state);
    // Focus that a frame was given while it loaded does not reach the page in it.
    if (hasLoaded && document.activeElement === this.#frame) {
      this.#frame?.blur();
      this.#frame?.focus({ preventScroll: true });
    }
    this.#markFocus();
    if (hasLoaded && this.#draft().length > 0) this.#send({ tune: this.#draft() });
    if (hasLoaded && this.#wanted !== null && this.#wanted < this.#levels.length) this.#send({ start: this.#wanted });
    this.#drawTools();
  }

  /** A frame matches no focus selector, yet the player must see where the keys go. */
  #markFocus(): void {
    this.#frame?.classList.toggle("focused", document.activeElement === this.#frame);
  }

  #send(message: ToGame): void {
    if ("start" in message) this.#wanted = null;
    this.#frame?.contentWindow?.postMessage(message, "*");
  }

  #drawTools(): void {
    const [replay, newer, { screen, level }] = [this.#replay, this.#newer, this.#state];
    const current = ["loading", "title", "ending"].includes(screen) ? null : level;
    const names = this.#page ? this.#levels.map(({ name }) => name) : [];
    this.tools.draw([replay, newer, current, names], () => {
      if (replay) {
        return [
          h("span", "badge busy", h("span", "dot pulse"), "Replay"),
          h("span", "caption", replay.label),
          button("Again", () => this.replay(replay.label, replay.query), { id: "replay-again", icon: "restart", look: "quiet" }),
          button("Play it yourself", () => this.start(level), { id: "stop-replay", icon: "gamepad" }),
        ];
      }
      return [
        levelChips("play", names, current, (index) => this.start(index)),
        newer !== null && button("Load the newer build", () => this.#load(newer), { id: "load-newer", icon: "spark", look: "primary" }),
        names.length > 0 && button("Restart the level", () => this.start(current ?? 0), { id: "restart", icon: "restart", look: "quiet", bare: true }),
        names.length > 0 && button("Full screen", () => this.#frame?.requestFullscreen().then(() => this.#frame?.focus()), { id: "expand", icon: "expand", look: "quiet", bare: true }),
      ];
    });
  }
}

export function levelChips(id: string, names: string[], current: number | null, choose: (index: number) => void): HTMLElement {
  const chips = names.map((name, index) => {
    const chip = button(name, () => choose(index), { id: `${id}-level-${index}`, look: "chip" });
    chip.prepend(h("b", {}, String(index + 1)));
    chip.ariaPressed = String(index === current);
    return chip;
  });
  const row = h("div", { className: "chips", role: "group", ariaLabel: "Levels" }, ...chips);
  row.onwheel = ({ deltaY }) => void (row.scrollLeft += deltaY);
  // Once it is on the page.
  queueMicrotask(() => (row.scrollLeft = (chips[current ?? 0]?.offsetLeft ?? 0) - row.clientWidth / 3));
  return row;
}
