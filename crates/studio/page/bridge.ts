// Runs in the game's frame, on the games' origin. It knows nothing of the studio but the window that holds it.
import type { EntitySpec } from "../../../kit/core/design";
import type { BaseLevel } from "../../../kit/core/level";
import type { FromGame, Knob, ToGame } from "./model";

function runningLevel(): BaseLevel | null {
  return (globalThis.opengameProbe?.game.scene.getScene("level") as BaseLevel | null | undefined) ?? null;
}

/** By entity, then by the position of a behaviour, the options that have been turned. */
const turned = new Map<string, Record<string, number>[]>();

function turnedOptions(entity: string, spec: EntitySpec): Record<string, number>[] {
  const known = turned.get(entity);
  if (known) return known;
  const { behaviours } = spec;
  const options = behaviours().map(() => ({}));
  turned.set(entity, options);
  spec.behaviours = () => {
    const made = behaviours();
    made.forEach((behaviour, position) => Object.assign(behaviour.options, options[position]));
    return made;
  };
  return options;
}

/** Changes the entities that are there, and those to come. */
function turn(level: BaseLevel, { owner, name, value }: Knob): void {
  if (!owner) return void Object.assign(level.tuning, { [name]: value });
  const spec = level.design.entities[owner.entity];
  if (!spec) return;
  Object.assign(turnedOptions(owner.entity, spec)[owner.position] ?? {}, { [name]: value });
  const type = spec.behaviours()[owner.position]?.constructor;
  for (const entity of level.all(owner.entity)) {
    Object.assign(entity.behaviours.find(({ constructor }) => constructor === type)?.options ?? {}, { [name]: value });
    // The entity took its own copy of this one.
    if (name === "gravity" && entity.gravity !== 0) entity.gravity = Math.sign(entity.gravity) * value;
  }
}

addEventListener("message", ({ source, data }: MessageEvent<ToGame>) => {
  const probe = globalThis.opengameProbe;
  if (source !== parent || !probe) return;
  if ("start" in data) return probe.startLevel(data.start);
  // Only a level holds the design, so one is begun to reach it, and begun again to play by it.
  const isAtTitle = !runningLevel();
  if (isAtTitle) probe.startLevel(0);
  const level = runningLevel();
  for (const knob of data.tune) if (level) turn(level, knob);
  if (isAtTitle) probe.startLevel(0);
});

// Phaser takes the focus as it loads, which would cut into a request that is being typed.
addEventListener("pointerdown", window.focus.bind(window), true);
window.focus = () => {};

let told = "";
setInterval(() => {
  const probe = globalThis.opengameProbe;
  const state: FromGame = { screen: probe?.screen() ?? "loading", level: probe?.levelIndex() ?? 0 };
  if (JSON.stringify(state) !== told) parent.postMessage(state, "*");
  told = JSON.stringify(state);
}, 50);
