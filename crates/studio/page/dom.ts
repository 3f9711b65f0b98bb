// Building the page. Strings become text nodes, and nothing here parses markup.
import { icon, type IconName } from "./icons";

export type Child = Node | string | null | undefined | false;
type Tags = HTMLElementTagNameMap;
type Properties<Tag extends keyof Tags> = Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML" | "srcdoc" | "style">>;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

/** A string in place of the properties is the class. */
export function h<Tag extends keyof Tags>(tag: Tag, properties: Properties<Tag> | string = {}, ...children: Child[]): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

interface ButtonOptions {
  id?: string;
  icon?: IconName;
  look?: string;
  /** It keeps the focus, which a disabled button would lose. */
  off?: boolean;
  /** Shows the icon alone. */
  bare?: boolean;
}

export function button(label: string, act: () => unknown, { id, icon: name, look = "", off, bare }: ButtonOptions = {}): HTMLButtonElement {
  const element = h("button", { type: "button", className: `button ${look} ${bare ? "bare" : ""}` }, name && icon(name), !bare && h("span", {}, label));
  Object.assign(element, id && { id }, bare && { title: label }, { ariaLabel: label }, off && { ariaDisabled: "true" });
  element.onclick = async () => {
    if (element.ariaDisabled === "true" || element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    await attempt(act);
    element.ariaBusy = "false";
  };
  return element;
}

/** A part of the page that is drawn again only when what it shows has changed, and keeps the focus when it is. */
export class Region {
  readonly element: HTMLElement;
  #shown = "";

  constructor(className = "") {
    this.element = h("div", className);
  }

  draw(facts: unknown, make: () => Child[]): boolean {
    const shown = JSON.stringify([facts]);
    if (shown === this.#shown) return false;
    this.#shown = shown;
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.id : undefined;
    this.element.replaceChildren(...present(make()));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    return true;
  }
}

export function empty(name: IconName, heading: string, text: string, ...more: Child[]): HTMLElement {
  return h("div", "empty", h("span", "emblem", icon(name)), h("h3", {}, heading), h("p", {}, text), ...more);
}

export function notice(tone: "info" | "good" | "warn" | "bad", text: string, ...more: Child[]): HTMLElement {
  const names = { info: "info", good: "check", warn: "alert", bad: "alert" } as const;
  return h("div", `notice ${tone}`, icon(names[tone]), h("div", {}, h("p", {}, text), ...more));
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

export function toast(text: string, tone: "good" | "bad" = "good"): void {
  const element: HTMLElement = h("div", "toast", notice(tone, text), button("Dismiss", () => element.remove(), { icon: "close", look: "quiet", bare: true }));
  document.getElementById("toasts")?.replaceChildren(element);
  if (tone === "good") setTimeout(() => element.remove(), 5000);
}

export function clearToast(): void {
  document.getElementById("toasts")?.replaceChildren();
}

/** Tells the user if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    toast(messageOf(error), "bad");
  }
}

export function dialog(heading: string, ...children: Child[]): HTMLDialogElement {
  const close = button("Close", () => element.close(), { icon: "close", look: "quiet", bare: true });
  const element: HTMLDialogElement = h("dialog", { ariaLabel: heading, onclose: () => element.remove() }, h("h2", {}, heading), ...children, close);
  close.classList.add("dismiss");
  document.body.append(element);
  element.showModal();
  return element;
}

/** Enter sends, and Shift with Enter begins a new line. */
export function sendOnEnter(box: HTMLTextAreaElement, send: HTMLButtonElement): void {
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send.click();
  };
}

/** One tab stop for a row of choices, among which the arrow keys move. */
export function roam(group: HTMLElement): HTMLElement {
  group.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const choices = [...group.querySelectorAll("button")];
    const next = by && choices.at((choices.findIndex((choice) => choice === event.target) + by) % choices.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  return group;
}

export function sentence(text: string): string {
  return /^[a-z]+(,|\.? )/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** "jumpHeight" becomes "Jump height". */
export function words(key: string): string {
  const spaced = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
