// Finds the Phaser game, however it was loaded, and keeps it from drawing.
import type Phaser from "phaser";
import { stackHere } from "./sightings";

export type GameObject = Phaser.GameObjects.GameObject;
export type Camera = Phaser.Cameras.Scene2D.Camera;
/** Any game object may lack any of these. */
export type Shown = GameObject & Partial<Omit<Phaser.GameObjects.Sprite, keyof GameObject>> & { list?: Shown[]; text?: unknown };

/** What one camera sees of one scene, back to front. */
export type Layer = (scene: Phaser.Scene, objects: Shown[], camera: Camera) => void;

let listener: Layer | undefined;

export const engine = {
  game: undefined as Phaser.Game | undefined,
  /** The script that holds Phaser, which may hold the game too. */
  script: "",
  drawing: false,
};

export function findEngine(onReady: (game: Phaser.Game) => void): void {
  // Every release of Phaser 3 and 4 ends the game's constructor with `this.boot.bind(this)`, bundled or not.
  const { bind } = Function.prototype;
  const trap = new Proxy(bind, {
    apply(original, method, args: unknown[]) {
      const [owner] = args;
      if (isGame(owner) && owner !== engine.game) {
        engine.game = owner;
        engine.script = scriptsOf(stackHere())[0] ?? "";
        owner.events.once("ready", () => {
          stopDrawing(owner);
          onReady(owner);
        });
      }
      return Reflect.apply(original, method, args);
    },
  });
  Reflect.set(Function.prototype, "bind", trap);
}

function isGame(value: unknown): value is Phaser.Game {
  return typeof value === "object" && value !== null && "isBooted" in value && "loop" in value && "textures" in value;
}

/** The script of each frame that is not the driver's, innermost first. */
export function scriptsOf(stack: string): string[] {
  const scripts = Array.from(stack.matchAll(/([^\s(]+):\d+:\d+\)?$/gm), ([, script = ""]) => script);
  return scripts.filter((script) => script !== "opengame-driver.js");
}

/** Cameras still move and scenes still hear of each frame: only the renderer's own work is left out. */
function stopDrawing({ renderer }: Phaser.Game): void {
  if (!renderer) return;
  for (const name of ["preRender", "render", "postRender"]) {
    const draw: (...args: unknown[]) => void = Reflect.get(renderer, name);
    Reflect.set(renderer, name, (...args: unknown[]) => {
      if (engine.drawing) draw.apply(renderer, args);
      else if (Array.isArray(args[1])) {
        listener?.(args[0] as Phaser.Scene, args[1], args[2] as Camera);
        listForInput(args[1], args[2] as Camera);
      }
    });
  }
}

/** Phaser gives a click to whichever object was drawn last. */
function listForInput(objects: Shown[], camera: Camera): void {
  for (const object of objects) {
    if (object.input) camera.addToRenderList?.(object);
    if (Array.isArray(object.list)) listForInput(object.list, camera);
  }
}

export function whileDrawing(draw: () => void): void {
  engine.drawing = true;
  try {
    draw();
  } finally {
    engine.drawing = false;
  }
}

/** Hands over what the game's renderer would have drawn. */
export function overhear(hear: Layer, draw: () => void): void {
  listener = hear;
  try {
    draw();
  } finally {
    listener = undefined;
  }
}

/** Back to front. */
export function visibleScenes(): Phaser.Scene[] {
  const [LOADING, SLEEPING] = [3, 7];
  const scenes = engine.game?.scene.scenes ?? [];
  return scenes.filter(({ sys: { settings } }) => settings.visible && settings.status >= LOADING && settings.status < SLEEPING);
}

export interface Placed {
  object: Shown;
  scene: Phaser.Scene;
  /** The outermost container, or the object itself: it decides how both scroll. */
  root: Shown;
  /** 0 if it or a container is hidden. */
  alpha: number;
}

/** Everything in the visible scenes, back to front. */
export function everything(): Placed[] {
  const found: Placed[] = [];
  const visit = (objects: Shown[], scene: Phaser.Scene, outer: Shown | null, outerAlpha: number): void => {
    for (const object of objects) {
      // A destroyed object can linger in a list, and its getters throw.
      if (!object.scene) continue;
      const alpha = object.visible === false ? 0 : outerAlpha * (object.alpha ?? 1);
      found.push({ object, scene, root: outer ?? object, alpha });
      if (Array.isArray(object.list)) visit(object.list, scene, object.type === "Layer" ? null : (outer ?? object), alpha);
    }
  };
  for (const scene of visibleScenes()) visit(scene.sys.displayList.list, scene, null, 1);
  return found;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Bounds = Phaser.Types.Math.RectangleLike | undefined;

/** The first camera that has the object in view, or else the first that could. */
export function cameraOf(placed: Placed, bounds?: Bounds): Camera | undefined {
  const cameras = placed.scene.sys.cameras.cameras.filter(({ visible, id }) => visible && (placed.root.cameraFilter & id) === 0);
  const place = cameras.length > 1 && (bounds ?? placed.object.getBounds?.());
  const sees = (camera: Camera): boolean => {
    const { x, y, width, height } = camera;
    return !!place && area(shared(project(place, placed, camera), { left: x, top: y, right: x + width, bottom: y + height })) > 0;
  };
  return cameras.find(sees) ?? cameras[0];
}

/** In screen pixels of the game; null for an object that has no place there. */
export function screenBox(placed: Placed, bounds: Bounds = placed.object.getBounds?.()): Box | null {
  const camera = cameraOf(placed, bounds);
  return camera && bounds ? project(bounds, placed, camera) : null;
}

function project({ x, y, width, height }: NonNullable<Bounds>, { root }: Placed, camera: Camera): Box {
  const [middleX, middleY] = [camera.width * camera.originX, camera.height * camera.originY];
  const left = camera.x + middleX + (x - camera.scrollX * (root.scrollFactorX ?? 1) - middleX) * camera.zoom;
  const top = camera.y + middleY + (y - camera.scrollY * (root.scrollFactorY ?? 1) - middleY) * camera.zoom;
  return { left, top, right: left + width * camera.zoom, bottom: top + height * camera.zoom };
}

export function wholeScreen(): Box {
  const { width = innerWidth, height = innerHeight } = engine.game?.canvas ?? {};
  return { left: 0, top: 0, right: width, bottom: height };
}

export function area({ left, top, right, bottom }: Box): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

export function shared(a: Box, b: Box): Box {
  return { left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom) };
}

/** What a message calls an object. */
export function nameOf(object: Shown): string {
  const key = object.texture?.key;
  const name = object.name || (typeof object.text !== "string" && key && !key.startsWith("__") ? key : "");
  return name ? `"${name}"` : `a ${object.type}`;
}
