import Phaser from "phaser";
import type { Box, Point, SpriteKey } from "../design";
import { reportFault } from "../faults";
import type { Palette } from "../manifest";
import { Lettering } from "./lettering";

/** Colours are "#rrggbb". */
export interface ShapeStyle {
  fill?: string;
  stroke?: string;
  lineWidth?: number;
  /** Of a rect's corners. */
  radius?: number;
  alpha?: number;
}

export interface TextStyle {
  /** Default 24. */
  size?: number;
  color?: string;
  align?: "left" | "center" | "right";
  /** Default true; leave it out on a panel. */
  outline?: boolean;
  alpha?: number;
}

export interface SpriteStyle {
  /** With one of the two, the picture keeps its shape. */
  width?: number;
  height?: number;
  /** Degrees. */
  angle?: number;
  alpha?: number;
  flipX?: boolean;
  tint?: string;
}

/** Draws for one frame, later calls on top. It uses world pixels, over the entities. */
export class Pen {
  /** The same, under the entities and over the tiles. */
  below: Pen = this;
  /** In screen pixels, over the world. */
  screen: Pen = this;
  /** The game's colours: `text` and `accent` read well on `panel`, and `ink` on `accent`. */
  readonly palette: Palette;
  /** @internal While true, text may lie over or under other text, and the playtester lets it. */
  passing = false;
  readonly #scene: Phaser.Scene;
  readonly #lettering: Lettering;
  readonly #images: Phaser.GameObjects.Image[] = [];
  readonly #canvases: Phaser.GameObjects.Graphics[] = [];
  readonly #baseDepth: number;
  #counts = { images: 0, canvases: 0, all: 0 };
  #open: Phaser.GameObjects.Graphics | null = null;

  /** @internal */
  constructor(scene: Phaser.Scene, palette: Palette, baseDepth: number) {
    this.#scene = scene;
    this.#lettering = new Lettering(scene);
    this.#baseDepth = baseDepth;
    this.palette = palette;
  }

  /** Centred on x, y. */
  sprite(key: SpriteKey, x: number, y: number, style: SpriteStyle = {}): void {
    const image = this.image(key, x, y);
    const scaleX = style.width === undefined ? undefined : style.width / image.width;
    const scaleY = style.height === undefined ? undefined : style.height / image.height;
    image.setScale(scaleX ?? scaleY ?? 1, scaleY ?? scaleX ?? 1).setAngle(style.angle ?? 0);
    image.setAlpha(style.alpha ?? 1).setFlipX(style.flipX ?? false);
    if (style.tint) image.setTint(colorOf(style.tint));
  }

  /** As large as fits. */
  spriteIn(key: SpriteKey, box: Box, style: SpriteStyle = {}): void {
    const large = `cast:${key}`;
    const { textures } = this.#scene;
    const small = textures.getFrame(key) ?? box;
    // Shrinking the large picture a long way makes its outline ragged.
    const wouldBlur = Math.min(box.width / small.width, box.height / small.height) > 1.15;
    const best = (wouldBlur && textures.exists(large) ? large : key) as SpriteKey;
    const { width, height } = textures.getFrame(best) ?? box;
    const scale = Math.min(box.width / width, box.height / height);
    this.sprite(best, box.x + box.width / 2, box.y + box.height / 2, { ...style, width: width * scale });
  }

  /** y is its middle, and so is x unless `align` says otherwise. Gives its width. */
  text(words: string | number, x: number, y: number, style: TextStyle = {}): number {
    return this.#write(String(words), x, y, style, null).width;
  }

  /** Wraps, and shrinks to fit. Gives its width. */
  textIn(words: string, box: Box, style: TextStyle = {}): number {
    const x = box.x + box.width * ORIGINS[style.align ?? "center"];
    return this.#write(words, x, box.y + box.height / 2, style, [Math.round(box.width), Math.round(box.height)]).width;
  }

  rect({ x, y, width, height }: Box, style: ShapeStyle): void {
    const radius = Math.min(style.radius ?? 0, width / 2, height / 2);
    const canvas = this.#styled(style);
    if (style.fill) void (radius > 0 ? canvas.fillRoundedRect(x, y, width, height, radius) : canvas.fillRect(x, y, width, height));
    if (style.stroke) void (radius > 0 ? canvas.strokeRoundedRect(x, y, width, height, radius) : canvas.strokeRect(x, y, width, height));
  }

  circle(x: number, y: number, radius: number, style: ShapeStyle): void {
    const canvas = this.#styled(style);
    const corners = Phaser.Math.Clamp(Math.round(radius), 12, 72);
    if (style.fill) canvas.fillEllipse(x, y, radius * 2, radius * 2, corners);
    if (style.stroke) canvas.strokeEllipse(x, y, radius * 2, radius * 2, corners);
  }

  /** A line through the points; with a fill, a polygon. */
  path(points: readonly Point[], style: ShapeStyle): void {
    if (points.length < 2) return;
    const canvas = this.#styled(style);
    const vectors = points.map(({ x, y }) => new Phaser.Math.Vector2(x, y));
    if (style.fill) canvas.fillPoints(vectors, true);
    if (style.stroke) canvas.strokePoints(vectors, style.fill !== undefined);
  }

  /** A backing in the game's own style. */
  panel(box: Box, alpha = 0.94): void {
    const radius = Math.min(20, box.height / 2);
    this.rect({ ...box, y: box.y + 5 }, { fill: "#000000", alpha: alpha * 0.25, radius });
    this.rect(box, { fill: this.palette.panel, alpha, radius });
    this.rect(box, { stroke: this.palette.text, lineWidth: 2, alpha: alpha * 0.25, radius });
  }

  /** `share` is from 0 to 1. */
  bar(box: Box, share: number, color: string): void {
    const radius = box.height / 2;
    this.rect(box, { fill: this.palette.ink, alpha: 0.8, radius });
    const width = (box.width - 4) * Math.min(1, share);
    if (width > 0) this.rect({ x: box.x + 2, y: box.y + 2, width, height: box.height - 4 }, { fill: color, radius });
  }

  /** @internal Any loaded image, plain. */
  image(key: string, x: number, y: number, frame?: number): Phaser.GameObjects.Image {
    if (!this.#scene.textures.exists(key)) reportFault("missing-texture", `There is no sprite "${key}". Add it to assets.sprites in game.json.`);
    if (!Number.isFinite(x + y)) reportFault("nan-on-screen", `The sprite "${key}" is drawn at ${x}, ${y}.`);
    const image = (this.#images[this.#counts.images++] ??= this.#scene.add.image(0, 0, key));
    image.setTexture(key, frame).setPosition(x, y).setOrigin(0.5).setScale(1).setAngle(0).setAlpha(1).setFlipX(false).clearTint();
    return this.#stack(image);
  }

  /** @internal Lays a shape under what was drawn last, whose size was not known before. */
  under(draw: () => void): void {
    this.#counts.all -= 1.5;
    this.#open = null;
    draw();
    this.#open = null;
    this.#counts.all += 0.5;
  }

  /** @internal Hides whatever this frame did not draw. */
  endFrame(): void {
    for (const spare of [...this.#images.slice(this.#counts.images), ...this.#canvases.slice(this.#counts.canvases)]) spare.setVisible(false);
    this.#lettering.endFrame();
    this.#counts = { images: 0, canvases: 0, all: 0 };
    this.#open = null;
    this.passing = false;
  }

  #write(words: string, x: number, y: number, style: TextStyle, fit: readonly [number, number] | null): Phaser.GameObjects.Text {
    const { size = 24, color = "#ffffff", align = "center", outline = true, alpha = 1 } = style;
    const text = this.#lettering.take(words, { size: Math.round(size), color, align, outline: outline ? this.palette.ink : null, fit });
    text.setOrigin(ORIGINS[align], 0.5).setPosition(x, y).setAlpha(alpha);
    return this.#stack(text.setName(this.passing ? "effect" : ""));
  }

  #styled({ fill, stroke, lineWidth = 3, alpha = 1 }: ShapeStyle): Phaser.GameObjects.Graphics {
    const canvas = this.#open ?? this.#stack((this.#canvases[this.#counts.canvases++] ??= this.#scene.add.graphics()).clear());
    if (fill) canvas.fillStyle(colorOf(fill), alpha);
    if (stroke) canvas.lineStyle(lineWidth, colorOf(stroke), alpha);
    this.#open = canvas;
    return canvas;
  }

  #stack<Drawn extends Phaser.GameObjects.Components.Depth & Phaser.GameObjects.Components.Visible>(drawn: Drawn): Drawn {
    const depth = this.#baseDepth + this.#counts.all++ / 1024;
    if (drawn.depth !== depth) drawn.setDepth(depth);
    drawn.setVisible(true);
    this.#open = null;
    return drawn;
  }
}

const ORIGINS = { left: 0, center: 0.5, right: 1 };

function colorOf(color: string): number {
  if (/^#[\da-f]{6}$/i.test(color)) return parseInt(color.slice(1), 16);
  if (!/^#[\da-f]{3}$/i.test(color)) reportFault("bad-colour", `"${color}" is not a colour of the form "#rrggbb". Use \`alpha\` for transparency.`);
  return Phaser.Display.Color.HexStringToColor(color).color;
}

/** A box made smaller on every side. */
export function inset({ x, y, width, height }: Box, by: number): Box {
  return { x: x + by, y: y + by, width: width - by * 2, height: height - by * 2 };
}
