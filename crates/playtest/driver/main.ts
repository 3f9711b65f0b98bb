// The driver runs before any script of the page. It moves the clock, applies inputs, reads state and watches.
import { breathe, frame, installClock, real, TICK_MS } from "./clock";
import { noteGradients } from "./easel";
import { engine, findEngine, visibleScenes, whileDrawing } from "./engine";
import { examine } from "./examine";
import * as foreign from "./foreign";
import { lightenGraphics } from "./graphics";
import { refuseAutoplay } from "./input";
import * as kit from "./kit";
import { installLoading, settle } from "./loading";
import type { Step } from "./protocol";
import { journal, takeSightings } from "./sightings";
import { controlsSoFar } from "./watch/controls";
import { watchEngineListeners, watchPageListeners } from "./watch/listeners";
import { watchTextures } from "./watch/objects";
import { crashes, denyStorage, watchPage } from "./watch/page";
import { promptsSoFar } from "./watch/prompts";
import { isBlank } from "./watch/screen";
import { OutOfMemory, work } from "./work";

interface Settings {
  denyStorage: boolean;
}

const MOST_BOOT_TICKS = 1800;
/** A module that is imported on demand loads out of the driver's sight. */
const REAL_WAIT_FOR_A_GAME_MS = 2000;

/** Runs the page until its first screen. */
async function boot(): Promise<{ started: boolean; protocol: number | null }> {
  const isReady = (): boolean => {
    const probe = globalThis.opengameProbe;
    return probe ? probe.screen() !== "loading" : visibleScenes().some(({ sys }) => sys.isActive());
  };
  await settle();
  const began = real.now();
  for (let ticks = 0; ticks < MOST_BOOT_TICKS && !isReady(); ticks++) {
    await foreign.advance();
    await breathe(engine.game ? 0 : 10);
    const waitedEnough = real.now() - began > REAL_WAIT_FOR_A_GAME_MS && ticks > 180;
    if (engine.game ? crashes.count > 0 && ticks > 60 : waitedEnough) break;
  }
  const probe = globalThis.opengameProbe;
  // Nobody listens to a kit game, and an idle sound thread is not free.
  if (probe?.game.sound && "context" in probe.game.sound) void probe.game.sound.context.suspend();
  if (probe) journal.level = () => (["loading", "title"].includes(probe.screen()) ? null : probe.levelIndex());
  return { started: isReady(), protocol: probe?.protocol ?? null };
}

const commands = {
  boot,
  play: kit.play,
  rollout: kit.rollout,
  pilot: kit.pilot,
  scenarios: kit.scenarios,
  stage: kit.stage,
  meetEveryKind: kit.meetEveryKind,
  rehearse: kit.rehearse,
  store: () => kit.probe().store(),
  state: () => kit.probe().state(),
  focus: () => kit.probe().focus(),
  unreadActions: () => kit.probe().unreadActions(),
  picture: kit.picture,
  examine,
  explore: async (steps: Step[]) => {
    await foreign.play(steps);
    return foreign.survey();
  },
  draw: foreign.draw,
  /** One real frame, drawn. `draw` would miss what a game undoes after rendering, as the kit does. */
  drawFrame: () => {
    let isDrawn = false;
    engine.game?.events.once("postrender", () => (isDrawn = true));
    whileDrawing(() => frame(TICK_MS));
    // A game that limits its frame rate, or has put its loop to sleep, renders nothing in some frames.
    if (!isDrawn) foreign.draw();
  },
  drawIsBlank: () => {
    foreign.draw();
    return engine.game !== undefined && isBlank() && !document.body.innerText.trim();
  },
  text: () => foreign.visibleText(),
  hasGame: () => engine.game !== undefined,
  controls: controlsSoFar,
  promptedLetters: () => promptsSoFar().letters,
  touchPrompt: () => promptsSoFar().touch,
  compareRefreshRates: foreign.compareRefreshRates,
};

/** JSON text crosses the pipe faster than an object does. */
async function call(name: keyof typeof commands, argument: unknown): Promise<string> {
  const ticksBefore = work.ticks;
  let [value, outOfMemory]: [unknown, boolean] = [null, false];
  try {
    value = await Reflect.apply(commands[name], undefined, [argument]);
  } catch (error) {
    if (!(error instanceof OutOfMemory)) throw error;
    outOfMemory = true;
  }
  // The browser reports a rejected promise in a task of its own.
  await breathe();
  await breathe();
  const answer = { value: value ?? null, outOfMemory, sightings: takeSightings(), ticks: work.ticks - ticksBefore };
  return JSON.stringify(answer, (_, part: unknown) => (typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "") : part));
}

function install(settings: Settings): void {
  installClock();
  installLoading();
  lightenGraphics();
  refuseAutoplay();
  watchPage();
  watchPageListeners();
  if (settings.denyStorage) denyStorage();
  findEngine((game) => {
    // Browsers refuse fullscreen to a click that no hand made, and Phaser trips over a second try.
    if (game.scale) game.scale.startFullscreen = () => {};
    noteGradients();
    watchTextures(game);
    watchEngineListeners(game);
  });
}

Reflect.set(globalThis, "opengameDriver", {
  install,
  call,
  whereabouts: () => JSON.stringify({ steps: journal.steps, level: journal.level() }),
  perform: async (recording: kit.Recording) => {
    await boot();
    kit.perform(recording);
  },
});
