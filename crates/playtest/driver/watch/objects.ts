// Game objects that have no picture or no position, or that pile up.
import type Phaser from "phaser";
import { area, nameOf, screenBox, shared, wholeScreen, type Placed } from "../engine";
import type { Json } from "../protocol";
import { sight, stackHere } from "../sightings";

const CENSUS_MS = 4000;
/** A count that rises in so many censuses in a row, and by so much in all, is a leak. */
const LEAKS = { all: { rises: 6, growth: 500 }, strays: { rises: 3, growth: 12 } };
const PLACING = ["x", "y", "rotation", "scaleX", "scaleY"] as const;

const missingTextures = new Map<string, string>();
let censuses: { at: number; all: number; strays: number }[] = [];

/** Phaser swaps in a stand-in without a word, and forgets the key that was asked for. */
export function watchTextures({ textures }: Phaser.Game): void {
  const get = textures.get.bind(textures);
  textures.get = (key) => {
    const texture = get(key);
    if (texture.key === "__MISSING" && typeof key === "string" && key && !key.startsWith("__") && !missingTextures.has(key)) {
      missingTextures.set(key, stackHere());
    }
    return texture;
  };
}

export function watchObjects(objects: Placed[]): void {
  for (const placed of objects) {
    const { object } = placed;
    if (placed.alpha === 0) continue;
    const field = PLACING.find((name) => Number.isNaN(object[name]));
    if (field) {
      const message = `The ${field} of ${nameOf(object)} is NaN, so it has vanished. Look for an undefined value or 0 / 0 in what moves it.`;
      sight("error", "nan", message, { subject: "" });
    } else if (object.texture?.key === "__MISSING") {
      const box = screenBox(placed);
      if (box && area(shared(box, wholeScreen())) > 0) sightMissingTextures();
    }
  }
  takeCensus(objects);
}

function sightMissingTextures(): void {
  for (const [key, stack] of missingTextures) {
    const message = `There is no texture "${key}", so the player sees a black and green square. Load it, or correct the key.`;
    sight("error", "missing-texture", message, { stack, subject: key });
  }
}

/** A new attempt begins a new count. */
export function forgetObjects(): void {
  censuses = [];
}

/** A body that is still moving, screens away from both the camera and the world. */
function isStray(placed: Placed): boolean {
  const { active, body, x = 0, y = 0 } = placed.object;
  if (!active || !body?.velocity || (body.velocity.x === 0 && body.velocity.y === 0) || placed.alpha === 0) return false;
  const { right, bottom } = wholeScreen();
  const box = screenBox(placed);
  const surroundings = { left: -2 * right, top: -2 * bottom, right: 3 * right, bottom: 3 * bottom };
  return box !== null && area(box) > 0 && area(shared(box, surroundings)) === 0 && placed.scene.physics?.world?.bounds.contains(x, y) === false;
}

function takeCensus(objects: Placed[]): void {
  const at = performance.now();
  if (at - (censuses.at(-1)?.at ?? -Infinity) < CENSUS_MS) return;
  const strays = objects.filter(isStray);
  censuses = [...censuses.slice(-40), { at, all: objects.length, strays: strays.length }];

  const first = censuses[0];
  const leaks = (count: keyof typeof LEAKS, now: number): boolean => {
    const recent = censuses.slice(-LEAKS[count].rises - 1).map((census) => census[count]);
    const rising = recent.length > LEAKS[count].rises && recent.slice(1).every((later, index) => later > (recent[index] ?? 0));
    return rising && now - (first?.[count] ?? 0) >= LEAKS[count].growth;
  };
  const straying = leaks("strays", strays.length);
  if (!first || !(straying || leaks("all", objects.length))) return;
  const counts = new Map<string, number>();
  for (const { object } of straying ? strays : objects) counts.set(nameOf(object), (counts.get(nameOf(object)) ?? 0) + 1);
  const [commonest] = [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
  const growth = `from ${first.all} to ${objects.length} in ${Math.round((at - first.at) / 1000)} s`;
  const mend = straying ? "Destroy each one when it leaves the world." : "Destroy or reuse them.";
  sight("warning", "object-leak", `Objects pile up, ${growth}, most often ${commonest}. ${mend}`, { subject: "" });
}

function holdsNaN(value: Json | undefined): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).some(holdsNaN) : Number.isNaN(value);
}

/** Reports the first NaN, since the others usually follow from it. */
export function watchNumbers(value: Json | undefined, path: string): boolean {
  if (Number.isNaN(value)) {
    const message = `${path} is NaN. Look for an undefined value or 0 / 0 in what is assigned to it.`;
    sight("error", "nan", message, { subject: "" });
    return true;
  }
  if (typeof value !== "object" || value === null || !holdsNaN(value)) return false;
  // The camera and the level's own fields usually catch it from an entity.
  const fields = Object.entries(value).toSorted(([a], [b]) => Number(b === "entities") - Number(a === "entities"));
  return fields.some(([key, inner]) => {
    const kind = typeof inner === "object" && inner && "kind" in inner ? inner.kind : key;
    return watchNumbers(inner, path ? `${path}.${String(kind)}` : key);
  });
}
