// Paints a kit game's frame with Phaser's canvas renderer, which takes a tenth of the time of software WebGL.
// The game still runs on WebGL, and a frame that has anything which a 2D canvas would show differently is left to that.
import type Phaser from "phaser";
import { overhear, type Camera, type Layer, type Shown } from "./engine";
import { hasPlainTint, tinted } from "./tint";

const PLAIN_TYPES = new Set(["Image", "Sprite", "Text", "Graphics", "Container", "Rectangle", "Arc", "Ellipse"]);
const withGradients = new WeakSet<object>();

/** A kit game's own page has Phaser as a global, and one that Vite built has not. */
const globalPhaser = (): typeof Phaser | undefined => Reflect.get(globalThis, "Phaser");

export function noteGradients(): void {
  const graphics = globalPhaser()?.GameObjects?.Graphics?.prototype;
  for (const name of ["fillGradientStyle", "lineGradientStyle"] as const) {
    const apply = (original: () => unknown, self: object, args: unknown[]): unknown => {
      withGradients.add(self);
      return Reflect.apply(original, self, args);
    };
    if (graphics?.[name]) Reflect.set(graphics, name, new Proxy(Reflect.get(graphics, name) as () => unknown, { apply }));
  }
}

function isPlain(object: Shown): boolean {
  const source = object.frame?.source;
  const hasEffect = (object.isTinted && !hasPlainTint(object)) || object.filters || object.lighting || object.mask || Number(object.blendMode) > 0;
  if (!PLAIN_TYPES.has(object.type) || hasEffect || withGradients.has(object)) return false;
  return !source?.isRenderTexture && !source?.isGLTexture && (object.list ?? []).every(isPlain);
}

function hasFilters({ filters }: Camera): boolean {
  return filters.internal.list.length + filters.external.list.length > 0;
}

export class Easel {
  readonly context: CanvasRenderingContext2D;
  readonly #renderer: Phaser.Renderer.Canvas.CanvasRenderer | undefined;

  /** Its picture has one pixel for `shrink` by `shrink` of the game's. */
  constructor(game: Phaser.Game, shrink: number) {
    const canvas = Object.assign(document.createElement("canvas"), { width: game.canvas.width / shrink, height: game.canvas.height / shrink });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("The browser has no 2D canvas.");
    const setTransform = context.setTransform.bind(context);
    Reflect.set(context, "setTransform", (...matrix: number[]) => Reflect.apply(setTransform, context, matrix.map((term) => term / shrink)));
    const unheard = { once: (): void => {} };
    const standIn = { config: { ...game.config, context }, canvas, scene: game.scene, events: unheard, textures: unheard };
    const rendererClass = globalPhaser()?.Renderer.Canvas.CanvasRenderer;
    this.context = context;
    this.#renderer = rendererClass && Reflect.construct(rendererClass, [standIn]);
    const batchSprite = this.#renderer?.batchSprite.bind(this.#renderer);
    if (!this.#renderer || !batchSprite) return;
    this.#renderer.batchSprite = (sprite, frame, ...rest) => batchSprite(sprite, (sprite as Shown).isTinted ? tinted(sprite, frame) : frame, ...rest);
  }

  /** Paints the scenes that `draw` renders and `wanted` picks. False if the picture is not the whole truth. */
  paint(draw: () => void, wanted: (scene: Phaser.Scene) => boolean = () => true): boolean {
    const { context } = this;
    context.reset();
    context.setTransform(1, 0, 0, 1, 0, 0);
    let isTrue = this.#renderer !== undefined;
    const paintLayer: Layer = (scene, objects, camera) => {
      if (!isTrue || !wanted(scene)) return;
      isTrue = !hasFilters(camera) && objects.every(isPlain);
      if (isTrue) this.#renderer?.render({ sys: { context } } as Phaser.Scene, objects, camera);
    };
    overhear(paintLayer, draw);
    return isTrue;
  }
}
