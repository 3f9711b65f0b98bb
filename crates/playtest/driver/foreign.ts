// Plays any Phaser 3 or 4 game, through its own frame loop.
import { breathe, frame, TICK_MS } from "./clock";
import { area, engine, everything, nameOf, screenBox, shared, visibleScenes, whileDrawing, wholeScreen, type Box, type Placed } from "./engine";
import { hold, inWindow } from "./input";
import { isLoading, settle } from "./loading";
import type { Step } from "./protocol";
import { journal, sight } from "./sightings";
import { watchGroups, watchPlainPhaser } from "./watch/arcade";
import { keysNamedIn, keysOfInterest, noteShutdown, watchDeafScenes } from "./watch/controls";
import { watchPrompts } from "./watch/prompts";
import { watchCarriedScores } from "./watch/scores";
import { describeScreen, look, noteRestart } from "./watch/screen";
import { labelsAmong } from "./watch/text";
import { watchUnseen } from "./watch/unseen";
import { countTick, work } from "./work";

interface Point {
  x: number;
  y: number;
}

export interface Survey {
  /** The keys of the scenes on screen. */
  screen: string;
  /** False once a throw has ended the frame loop. */
  alive: boolean;
  paused: boolean;
  /** Opposite corners of the game, in the window. */
  corners: [Point, Point];
  /** "any" stands for a listener that hears every key. */
  keys: string[];
  namedKeys: string[];
  buttons: (Point & { label: string })[];
  hearsPointer: boolean;
  /** Changes when anything on screen does. */
  fingerprint: number;
}

const TICKS_BETWEEN_LOOKS = 30;
const followed = new WeakSet<object>();

export async function advance(ms = TICK_MS): Promise<void> {
  if (isLoading()) await settle();
  // Sound and video elements load out of sight of `isLoading`.
  if (visibleScenes().some(({ load }) => load?.isLoading?.())) await breathe(2);
  countTick();
  frame(ms);
  // Enough turns of the microtask queue for a chain of awaits to go on before the next frame.
  for (let turn = 0; turn < 4; turn++) await Promise.resolve();
  // A kit game's restarts are the driver's own doing.
  for (const scene of globalThis.opengameProbe ? [] : (engine.game?.scene.scenes ?? [])) {
    if (followed.has(scene) || !scene.sys.isActive()) continue;
    followed.add(scene);
    scene.sys.events.on("shutdown", noteRestart).on("shutdown", () => noteShutdown(scene));
    watchGroups(scene);
  }
}

export async function play(steps: Step[]): Promise<void> {
  for (const step of steps) {
    const played = { ...step, ticks: 0 };
    journal.steps.push(played);
    hold(step);
    while (played.ticks < step.ticks) {
      played.ticks += 1;
      await advance();
      if (work.ticks % TICKS_BETWEEN_LOOKS !== 0) continue;
      const objects = look();
      for (const watch of [watchPlainPhaser, watchCarriedScores, watchUnseen, watchPrompts]) watch(objects);
      keysOfInterest();
      watchDeafScenes();
      await breathe();
    }
  }
}

export function survey(): Survey {
  const objects = everything().filter(({ alpha }) => alpha > 0);
  const scenes = visibleScenes();
  const text = visibleText(objects);
  const { right, bottom } = wholeScreen();
  const lastFrame = engine.game?.loop.now ?? performance.now();
  return {
    screen: scenes.map(({ sys }) => sys.settings.key).join(", "),
    alive: !engine.game?.loop.running || performance.now() - lastFrame < 3 * TICK_MS,
    paused: scenes.length > 0 && scenes.every(({ sys }) => sys.isPaused()),
    corners: [wholePixel(inWindow({ x: 0, y: 0 })), wholePixel(inWindow({ x: right, y: bottom }))],
    keys: keysOfInterest(),
    namedKeys: text.flatMap(keysNamedIn),
    buttons: [...objects.flatMap(asButton), ...pageButtons()].slice(0, 200),
    hearsPointer: scenes.some(({ input }) => input?.eventNames?.().some((name) => /^(pointer|drag|gameobject)/.test(String(name)))),
    fingerprint: hashOf(describeScreen(objects, text)),
  };
}

export function visibleText(objects = everything()): string[] {
  const labels = labelsAmong(objects).filter(({ box }) => area(shared(box, wholeScreen())) > 0);
  const lines = [...labels.map(({ text }) => text), ...(document.body?.innerText ?? "").split("\n")];
  return [...new Set(lines.map((line) => line.trim().slice(0, 400)).filter(Boolean))].slice(0, 100);
}

function middle(box: Box): Point {
  return { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

function wholePixel({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

function asButton(placed: Placed): Survey["buttons"] {
  const { object } = placed;
  if (!object.input?.enabled) return [];
  const shape: { x?: number; y?: number; width?: number; height?: number } = object.input.hitArea ?? {};
  const ofGraphics = { x: (object.x ?? 0) + (shape.x ?? 0), y: (object.y ?? 0) + (shape.y ?? 0), width: shape.width ?? 1, height: shape.height ?? 1 };
  const box = screenBox(placed, object.getBounds?.() ?? ofGraphics);
  const seen = box && shared(box, wholeScreen());
  return seen && area(seen) > 0 ? [{ ...wholePixel(inWindow(middle(seen))), label: typeof object.text === "string" ? object.text : nameOf(object) }] : [];
}

function pageButtons(): Survey["buttons"] {
  return [...document.querySelectorAll<HTMLElement>("button, [onclick], [role=button], input[type=button], input[type=submit]")].flatMap((element) => {
    const box = element.getBoundingClientRect();
    const { x, y } = wholePixel(middle(box));
    if (area(box) === 0 || !element.contains(document.elementFromPoint(x, y))) return [];
    return [{ x, y, label: element.innerText }];
  });
}

function hashOf(text: string): number {
  let hash = 0;
  for (const letter of text) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return hash;
}

/** Draws without stepping, so that a screenshot changes nothing. */
export function draw(): void {
  const { game } = engine;
  if (!game?.renderer || !game.isRunning) return;
  whileDrawing(() => {
    try {
      game.renderer.preRender();
      game.scene.render(game.renderer);
      game.renderer.postRender();
    } catch (error) {
      reportError(error);
    }
  });
}

/** Holds the inputs at 60, 120 and again 60 frames a second, and looks for steady movement that doubles. */
export async function compareRefreshRates(inputs: Step): Promise<void> {
  hold(inputs);
  const travel = async (framesPerTick: number): Promise<Map<Placed["object"], number>> => {
    const run = async (ticks: number): Promise<void> => {
      for (let count = 0; count < ticks * framesPerTick; count++) await advance(TICK_MS / framesPerTick);
    };
    // Phaser averages the last ten frame times.
    await run(11);
    const before = everything().filter(({ object, alpha }) => alpha > 0 && object.type !== "Text");
    const places = before.map(({ object }) => ({ object, x: object.x ?? 0, y: object.y ?? 0 }));
    await run(6);
    const lasting = places.filter(({ object }) => object.scene);
    return new Map(lasting.map(({ object, x, y }) => [object, Math.hypot((object.x ?? 0) - x, (object.y ?? 0) - y)]));
  };
  const [first, fast, last] = [await travel(1), await travel(2), await travel(1)];
  const near = (a: number | undefined, b: number): boolean => a !== undefined && Math.abs(a - b) < 0.01 * b;
  for (const [object, distance] of first) {
    if (distance < 3 || !near(last.get(object), distance) || !near(fast.get(object), 2 * distance)) continue;
    const message = `${nameOf(object)} moves twice as fast on a 120 Hz screen as on a 60 Hz one. Scale its movement by update's delta.`;
    sight("warning", "refresh-rate", message, { subject: "" });
  }
}
