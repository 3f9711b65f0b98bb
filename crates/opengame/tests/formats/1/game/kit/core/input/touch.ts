// On-screen controls. They are page elements, so that they keep a thumb's size however small the game is drawn.
import type { Inputs } from "./inputs";
import { arrowsOf, type Layout } from "./layout";

const PAD_STYLE = `display:grid;place-items:center;pointer-events:auto;touch-action:none;box-sizing:border-box;
  background:#14122866;border:3px solid #fff9;color:#fff;text-align:center;overflow:hidden`;
const ARROW_PLACES: Readonly<Record<string, string>> = {
  ArrowLeft: "left:20%;top:50%;rotate:-90deg",
  ArrowRight: "left:80%;top:50%;rotate:90deg",
  ArrowUp: "left:50%;top:20%",
  ArrowDown: "left:50%;top:80%;rotate:180deg",
};

export class TouchControls {
  readonly #root: HTMLElement;
  readonly #inputs: Inputs;

  constructor(inputs: Inputs, layout: Layout, font: string) {
    this.#inputs = inputs;
    this.#root = element(
      document.body,
      `position:fixed;inset:auto 16px 16px;display:none;justify-content:space-between;align-items:flex-end;
       pointer-events:none;user-select:none;-webkit-user-select:none;font:14px ${font}`,
    );
    const left = element(this.#root, "");
    if (layout.arrows.length > 0) this.#addStick(left, layout.arrows);
    const right = element(this.#root, `display:flex;flex-wrap:wrap-reverse;flex-direction:row-reverse;gap:8px;max-width:${layout.buttons.length > 4 ? 224 : 148}px`);
    for (const { code, label } of layout.buttons) {
      const button = element(right, `${PAD_STYLE};width:68px;height:68px;border-radius:50%`);
      button.textContent = label;
      button.dataset["key"] = code;
      this.#track(button, [code], () => [code]);
    }
  }

  show(shown: boolean): void {
    this.#root.style.display = shown ? "flex" : "none";
  }

  #addStick(parent: HTMLElement, arrows: readonly string[]): void {
    const height = arrows.includes("ArrowUp") || arrows.includes("ArrowDown") ? 140 : 76;
    const stick = element(parent, `${PAD_STYLE};position:relative;width:140px;height:${height}px;border-radius:70px`);
    for (const code of arrows) {
      const shape = "width:26px;height:20px;background:#fff;clip-path:polygon(50% 0,100% 100%,0 100%)";
      element(stick, `position:absolute;translate:-50% -50%;${shape};${ARROW_PLACES[code]}`).dataset["key"] = code;
    }
    this.#track(stick, arrows, ({ clientX, clientY }) => {
      const { x, y, width, height: tall } = stick.getBoundingClientRect();
      return arrowsOf(((clientX - x) / width - 0.5) * 4, height > 100 ? ((clientY - y) / tall - 0.5) * 4 : 0, this.#inputs.fourWay);
    });
  }

  /** While a finger is on the pad, of its `codes` those that `heldAt` names are down. */
  #track(pad: HTMLElement, codes: readonly string[], heldAt: (event: PointerEvent) => string[]): void {
    const hold = (held: readonly string[]): void => {
      for (const code of codes) this.#inputs.set(code, held.includes(code));
      pad.style.borderColor = held.length > 0 ? "#fff" : "#fff9";
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      hold(heldAt(event));
    });
    pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && hold(heldAt(event)));
    for (const name of ["pointerup", "pointercancel", "lostpointercapture"]) pad.addEventListener(name, () => hold([]));
    // Phaser also listens on the window, and would take this finger for the game's pointer.
    for (const name of ["touchstart", "touchend"]) {
      pad.addEventListener(name, (event) => {
        event.preventDefault();
        event.stopPropagation();
      });
    }
  }
}

function element(parent: HTMLElement, style: string): HTMLElement {
  const made = parent.appendChild(document.createElement("div"));
  made.style.cssText = style;
  return made;
}
