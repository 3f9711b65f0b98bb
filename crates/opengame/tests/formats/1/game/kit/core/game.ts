import Phaser from "phaser";
import { takeOverRandom } from "./chance";
import { HEIGHT, TICK_SECONDS, WIDTH, type EntityKey, type GameDesign, type Store } from "./design";
import { GamepadReader } from "./input/gamepad";
import { TouchControls } from "./input/touch";
import { finishTextures, queueAssets } from "./loading";
import { Jukebox } from "./music";
import { probeFor } from "./probe";
import { Session, type LevelClass } from "./session";
import { TYPEFACE } from "./view/lettering";
import type { Pen } from "./view/pen";
import { Stage } from "./view/stage";

export interface GameOptions {
  /** Entities to choose among on the title screen. The choice stands wherever a map has the first. */
  characters?: readonly EntityKey[];
  /** Fields of the store that survive a loss and a closed tab: records, medals, unlocks. They are saved as each level ends. */
  keep?: readonly (keyof Store)[];
  /** A second line for a level's button on the level select, such as its medal. */
  describeLevel?: (index: number, kept: Store) => string;
  /** Your own words for the Play button, and for the headings of the result screens. */
  words?: { play?: string; won?: string; lost?: string; ending?: string };
  /** Lets the level select start any level, reached or not. */
  unlockLevels?: boolean;
  /** Draws the title screen's picture, under its words and buttons, in place of the cast and the chosen character. The free space is y 260 to 460. */
  drawTitle?: (pen: Pen, seconds: number, kept: Store) => void;
  /** Phaser's Arcade or Matter physics, for objects of your own. */
  physics?: Phaser.Types.Core.PhysicsConfig;
}

/** After a stall the game slows down, and does not race to catch up. */
const MOST_TICKS_A_FRAME = 5;
/** Frames this near to a tick's length count as exactly one, so that a 60 Hz screen never skips or doubles. */
const JITTER = 0.1;

/** @internal For scenarios. */
export const running: { session?: Session } = {};

export function startGame(design: GameDesign, levelClass: LevelClass, options: GameOptions = {}): void {
  document.title = design.title;
  takeOverRandom();
  const back = new Phaser.Scene({ key: "backdrop", active: true });
  const front = Object.assign(new Phaser.Scene({ key: "shell", active: true }), {
    preload: () => queueAssets(front.load, design.assets),
    create: () => {
      // Neither has anything to do in a tick.
      back.sys.pause();
      front.tweens.pauseAll();
      finishTextures(front.textures, design.assets);
      stage = new Stage(session, back, front);
      takeOverFrames(game, session, stage, front);
      session.quit();
    },
  });
  const game = new Phaser.Game({
    parent: "game",
    banner: false,
    scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width: WIDTH, height: HEIGHT },
    input: { keyboard: true, activePointers: 3 },
    loader: { maxParallelDownloads: 1000, maxRetries: 0, imageLoadType: "HTMLImageElement" },
    physics: options.physics ?? {},
    scene: [back, front],
  });
  const session = new Session(design, levelClass, options, game.scene);
  let stage: Stage | undefined;
  running.session = session;
  globalThis.opengameProbe = probeFor(game, session, (withScenery = true) => stage && drawNow(game, stage, withScenery));
}

/** Phaser's loop goes on calling for frames and rendering them, but the scenes advance only in whole ticks. */
function takeOverFrames(game: Phaser.Game, session: Session, stage: Stage, front: Phaser.Scene): void {
  const { inputs, layout, design, saved } = session;
  const gamepad = new GamepadReader(inputs, layout);
  const touch = new TouchControls(inputs, layout, TYPEFACE);
  const jukebox = design.assets.music && new Jukebox(design.assets.music);
  inputs.listen(front);
  let owed = 0;
  game.scene.update = (): void => {
    const elapsed = game.loop.rawDelta / 1000 / TICK_SECONDS;
    owed = Math.min(MOST_TICKS_A_FRAME, owed + (Math.abs(elapsed - 1) < JITTER ? 1 : elapsed));
    gamepad.poll(session.isCovered, elapsed * TICK_SECONDS);
    for (; owed >= 1; owed--) {
      stage.smoothing.remember(session.level);
      session.tick();
    }
    touch.show(inputs.device === "touch" && !session.isCovered);
    session.speaker.flush(game, saved.data.volume);
    if ("context" in game.sound && !game.sound.locked) jukebox?.update(game.sound.context, session.screen === "paused" ? 0 : saved.data.volume);
    stage.compose(owed);
  };
  game.events.on(Phaser.Core.Events.POST_RENDER, () => stage.restore());
  game.events.on(Phaser.Core.Events.HIDDEN, () => session.screen === "playing" && session.togglePause());
}

function drawNow(game: Phaser.Game, stage: Stage, withScenery: boolean): void {
  const { renderer } = game;
  try {
    stage.compose(1, withScenery);
    renderer.preRender();
    game.scene.render(renderer);
    renderer.postRender();
  } finally {
    stage.restore();
  }
}
