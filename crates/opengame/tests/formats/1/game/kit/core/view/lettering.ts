// Drawing text is slow, so a text object is kept for as long as each frame asks for the same words in the same style.
import type Phaser from "phaser";

export const TYPEFACE = `"face0", "face1", "face2", ui-rounded, system-ui, sans-serif`;
const SMALLEST_SIZE = 12;
const MOST_RETIRED = 16;

export interface Look {
  size: number;
  color: string;
  outline: string | null;
  align: "left" | "center" | "right";
  /** It wraps to the width, and shrinks until it fits both. */
  fit: readonly [width: number, height: number] | null;
}

/** By size. Measuring a typeface takes longer than writing a word in it. */
const METRICS = new Map<number, Phaser.Types.GameObjects.Text.TextMetrics>();
/** Of the texts that can be written again; one that is fitted to a box may have shrunk. */
const STYLES = new WeakMap<Phaser.GameObjects.Text, string>();

export class Lettering {
  readonly #scene: Phaser.Scene;
  /** Hidden, and by style. A counter's next value is written into the text that showed an earlier one. */
  readonly #retired = new Map<string, Phaser.GameObjects.Text>();
  #spare = new Map<string, Phaser.GameObjects.Text[]>();
  #used = new Map<string, Phaser.GameObjects.Text[]>();

  constructor(scene: Phaser.Scene) {
    this.#scene = scene;
  }

  take(words: string, look: Look): Phaser.GameObjects.Text {
    const key = JSON.stringify([words, look]);
    const text = this.#spare.get(key)?.pop() ?? this.#rewrite(words, look) ?? this.#make(words, look);
    this.#used.set(key, [...(this.#used.get(key) ?? []), text]);
    return text;
  }

  endFrame(): void {
    for (const texts of this.#spare.values()) for (const text of texts) this.#retire(text);
    [this.#spare, this.#used] = [this.#used, new Map()];
  }

  #retire(text: Phaser.GameObjects.Text): void {
    const style = STYLES.get(text);
    if (style === undefined || this.#retired.has(style) || this.#retired.size >= MOST_RETIRED) text.destroy();
    else this.#retired.set(style, text.setVisible(false));
  }

  #rewrite(words: string, look: Look): Phaser.GameObjects.Text | undefined {
    const style = JSON.stringify(look);
    const text = this.#retired.get(style);
    this.#retired.delete(style);
    return text?.setText(words);
  }

  #make(words: string, look: Look): Phaser.GameObjects.Text {
    const { size, color, outline, align, fit } = look;
    const strokeThickness = outline ? Math.max(3, Math.round(size / 6)) : 0;
    const text = this.#scene.add.text(0, 0, words, {
      fontFamily: TYPEFACE,
      fontSize: size,
      color,
      align,
      stroke: outline ?? color,
      strokeThickness,
      testString: "|MÉgy国",
      metrics: METRICS.get(size),
      wordWrap: fit ? { width: fit[0] - strokeThickness, useAdvancedWrap: true } : {},
    });
    METRICS.set(size, text.getTextMetrics());
    if (!fit) STYLES.set(text, JSON.stringify(look));
    // Phaser breaks a word that is too long; Chinese needs that, other scripts need smaller type.
    const longest = words.split(/\s|\p{Script=Han}/u).reduce((best, word) => (word.length > best.length ? word : best), "");
    const overflows = ([width, height]: readonly [number, number]): boolean =>
      text.height > height || text.context.measureText(longest).width > width - strokeThickness;
    for (let smaller = size * 0.9; fit && smaller >= SMALLEST_SIZE && overflows(fit); smaller *= 0.9) text.setFontSize(Math.round(smaller));
    return text;
  }
}
