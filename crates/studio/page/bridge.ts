// Runs in the game's frame, on the games' origin. It knows nothing of the studio but the window that holds it.
import type { BaseLevel } from "../../../kit/core/level";
import type { FromGame, Knob, ToGame } from "./model";

function runningLevel(): BaseLevel | null {
  return (globalThis.opengameProbe?.game.scene.getScene("level") as BaseLevel | null | undefined) ?? null;
}

/** Changes the entities that are there, and those to come. */
function turn(level: BaseLevel, { owner, name, value }: Knob): void {
  if (!owner) return void Object.assign(level.tuning, { [name]: value });
  const spec = level.design.entities[owner.entity];
  if (!spec) return;
  const [make, type] = [made.get(spec) ?? spec.behaviours, spec.behaviours()[owner.position]?.constructor];
  made.set(spec, make);
  turned.set(`${owner.entity} ${owner.position} ${name}`, { owner, name, value });
  spec.behaviours = () => {
    const behaviours = make();
    for (const knob of turned.values()) {
      if (knob.owner?.entity === owner.entity) Object.assign(behaviours[knob.owner.position]?.options ?? {}, { [knob.name]: knob.value });
    }
    return behaviours;
  };
  for (const entity of level.all(owner.entity)) {
    const behaviour = entity.behaviours.find(({ constructor }) => constructor === type);
    if (behaviour) Object.assign(behaviour.options, { [name]: value });
    // The entity took its own copy of this one.
    if (name === "gravity" && entity.gravity !== 0) entity.gravity = Math.sign(entity.gravity) * value;
  }
}

const made = new WeakMap<object, BaseLevel["design"]["entities"][string]["behaviours"]>();
const turned = new Map<string, Knob>();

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

let told = "";
setInterval(() => {
  const probe = globalThis.opengameProbe;
  const state: FromGame = { screen: probe?.screen() ?? "loading", level: probe?.levelIndex() ?? 0 };
  if (JSON.stringify(state) !== told) parent.postMessage(state, "*");
  told = JSON.stringify(state);
}, 50);
