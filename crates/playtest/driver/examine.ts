// Whether a kit game's screen stays blank, or stays the same, whatever a player does. A screen that is only still,
// as a puzzle's is, answers the first or second input, so a sound game pays for little more than two frames.
import type Phaser from "phaser";
import { Easel } from "./easel";
import { everything, type Placed } from "./engine";
import { apply, attempt, hasCrashed, probe, stepsOf } from "./kit";
import type { Choice, Step } from "./protocol";
import { describeScreen } from "./watch/screen";

export interface Diagnosis {
  symptom: "blank" | "frozen";
  seconds: number;
  /** Whether it was so as soon as the level's opening was over. */
  fromTheStart: boolean;
}

/** The kit's help and the level's hint have gone by then. */
const OPENING_TICKS = 330;
/** The HUD and its messages end here, and they show even when the game does not. */
const HUD_BOTTOM = 128;
const SHRINK = 4;
const TICKS = { blank: 15 * 60, blankUntilTheEnd: 5 * 60, frozen: 25 * 60 };
const MOST_CHOICES = 300;
/** A button looks different under the pointer, even if it does nothing. */
const POINTER_ASIDE: Step = { keys: [], pointer: { x: 0, y: 0, down: false }, ticks: 1 };

let thumbnail: Easel | undefined;

/** Draws, and says whether the game adds nothing to its backdrop, or covers all with one colour. */
function drawIsBlank(): boolean {
  thumbnail ??= new Easel(probe().game, SHRINK);
  if (!thumbnail.paint(() => probe().draw(), ({ sys }) => sys.settings.key !== "backdrop")) return false;
  const { width, height } = thumbnail.context.canvas;
  const top = HUD_BOTTOM / SHRINK;
  const pixels = new Uint32Array(thumbnail.context.getImageData(0, top, width, height - top).data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}

/** Its picture can change while the object does not. */
function paintsItself({ object, scene }: Placed): boolean {
  const source = object.frame?.source;
  const isCanvas = source?.isCanvas === true && object.type !== "Text" && scene.sys.settings.key !== "shell";
  return isCanvas || source?.isRenderTexture === true || /Particle|Shader|Video|Tilemap|Mesh|Blitter/.test(object.type);
}

/** Each text has a texture of its own, even where two say the same. */
function contentOf({ object }: Placed): string {
  const style: Phaser.GameObjects.TextStyle | undefined = Reflect.get(object, "style");
  return style ? `${String(object.text)} ${String(style.color)}` : `${object.texture?.key} ${object.flipX} ${object.scaleY}`;
}

/** Of what was last drawn. Null if there is no telling. */
function picture(): string | null {
  const shown = everything().filter(({ alpha }) => alpha > 0);
  return shown.some(paintsItself) ? null : describeScreen(shown, shown.map(contentOf));
}

function isPlaying(): boolean {
  return probe().screen() === "playing";
}

function diagnose(keys: string[]): Diagnosis | null {
  if (isPlaying() && probe().levelTicks() < OPENING_TICKS) apply({ keys: [], ticks: OPENING_TICKS - probe().levelTicks() }, true, true);
  if (isPlaying()) apply(POINTER_ASIDE, false, true);
  if (!isPlaying()) return null;
  // The search is not offered moves such as undo, which may be all that is left to a player.
  const presses = keys.map((key): Choice => ({ keys: [key], tap: false, ticks: [30, 30], weight: 1 }));
  const inputs = [...probe().choices().slice(0, MOST_CHOICES), ...presses].map((choice) => stepsOf(choice, 0.5));
  const began = probe().levelTicks();
  let blank = drawIsBlank();
  const first = picture();
  let [still, ticks] = [first !== null, 0];
  const found = (symptom: Diagnosis["symptom"]): Diagnosis => ({ symptom, seconds: Math.floor(ticks / 60), fromTheStart: began <= OPENING_TICKS + 1 });

  for (let turn = 0; blank || still; turn++) {
    if (turn >= inputs.length && ticks >= (blank ? TICKS.blank : TICKS.frozen)) return found(blank ? "blank" : "frozen");
    const steps = inputs[turn % inputs.length] ?? [];
    for (const step of steps) ticks += apply(step, false, true).ticks;
    // Some things show only while a key or the pointer's button is held.
    const isHeld = steps.length === 1 && (steps[0]?.pointer?.down ?? true);
    if (blank && isHeld && isPlaying()) blank = drawIsBlank();
    ticks += apply(POINTER_ASIDE, false, true).ticks;
    if (!isPlaying()) return blank && ticks >= TICKS.blankUntilTheEnd ? found("blank") : null;
    if (blank) blank = drawIsBlank();
    else probe().draw();
    still &&= picture() === first;
  }
  return null;
}

/** Goes on from the present moment of a level, with each of its choices and of these keys. */
export function examine(keys: string[]): Diagnosis | null {
  let diagnosis: Diagnosis | null = null;
  if (!hasCrashed()) attempt(() => (diagnosis = diagnose(keys)));
  return diagnosis;
}
