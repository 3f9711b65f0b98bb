// Puts one frame together: backdrop, level and shell. Whatever it changes to do so, it changes back.
import type Phaser from "phaser";
import { Health } from "../behaviours/health";
import { Boss } from "../behaviours/boss";
import { HEIGHT, lookUp, WIDTH } from "../design";
import type { Entity } from "../entity";
import type { BaseLevel } from "../level";
import type { Session } from "../session";
import { drawShell } from "../shell/draw";
import { Pen } from "./pen";
import { strikePose } from "./poses";
import { drawBackdrop, drawTerrain } from "./scenery";
import { Smoothing } from "./smoothing";
import { drawEffects, shakeOf } from "./sparks";

export class Stage {
  readonly smoothing: Smoothing = new Smoothing();
  readonly #session: Session;
  readonly #back: Phaser.Scene;
  readonly #backdropPen: Pen;
  readonly #screenPen: Pen;
  readonly #worldPens = new WeakMap<BaseLevel, Pen>();
  #undo: (() => void)[] = [];

  constructor(session: Session, back: Phaser.Scene, front: Phaser.Scene) {
    this.#session = session;
    this.#back = back;
    this.#backdropPen = new Pen(back, session.design.assets.palette, 0);
    this.#screenPen = new Pen(front, session.design.assets.palette, 0);
  }

  /** `share` is how far the frame lies through the last tick. */
  compose(share: number, withScenery = true): void {
    const session = this.#session;
    const { level, design } = session;
    const scenery = lookUp(design.assets.sceneries, (level?.spec ?? session.specAt(0)).setting, "scenery");
    const drift = session.saved.data.reducedMotion ? 0 : session.age * 24;
    const sight = level ? this.#aimCamera(level, share) : { x: drift, y: 0, width: WIDTH, height: HEIGHT };
    this.#back.cameras.main.setBackgroundColor(scenery.sky);
    if (withScenery) drawBackdrop(this.#backdropPen, scenery, design.view, sight);
    if (level) {
      const pen = this.#penFor(level);
      if (withScenery) drawTerrain(pen.below, scenery, design, level.terrain, sight);
      this.#drawLevel(pen, level, share);
      for (const layer of [pen, pen.below]) layer.endFrame();
    }
    drawShell(this.#screenPen, session);
    for (const layer of [this.#backdropPen, this.#screenPen]) layer.endFrame();
  }

  /** After the frame has been rendered. */
  restore(): void {
    for (const undo of this.#undo.toReversed()) undo();
    this.#undo = [];
  }

  #aimCamera(level: BaseLevel, share: number): Phaser.Geom.Rectangle {
    const camera = level.cameras.main;
    const { scrollX, scrollY } = camera;
    const { x, y } = this.smoothing.between(camera, { x: scrollX, y: scrollY }, share);
    const shake = this.#session.saved.data.reducedMotion ? { x: 0, y: 0 } : shakeOf(level.fx);
    camera.setScroll(Math.round(x + shake.x), Math.round(y + shake.y)).preRender();
    this.#undo.push(() => camera.setScroll(scrollX, scrollY).preRender());
    return camera.worldView;
  }

  #drawLevel(pen: Pen, level: BaseLevel, share: number): void {
    const { reducedMotion } = this.#session.saved.data;
    for (const layer of [pen, pen.below, pen.screen]) layer.passing = this.#session.isCovered;
    const entities = level.all();
    const seen = entities.filter((entity) => entity.visible && level.isOnScreen(entity, 96 + entity.displayWidth));
    for (const entity of seen) {
      const { x, y } = entity;
      entity.copyPosition(this.smoothing.between(entity, { x, y }, share));
      this.#undo.push(() => entity.setPosition(x, y));
    }
    level.paint(pen);
    for (const entity of seen) drawTrimmings(pen, entity);
    for (const entity of entities) for (const behaviour of entity.behaviours) behaviour.onDraw?.(pen);
    level.onDraw(pen);
    drawEffects(pen, level.fx, reducedMotion);
    for (const entity of seen) this.#undo.push(strikePose(entity, level.fx.now, reducedMotion));
  }

  #penFor(level: BaseLevel): Pen {
    let pen = this.#worldPens.get(level);
    if (!pen) {
      const { palette } = level.design.assets;
      pen = new Pen(level, palette, 100);
      pen.below = new Pen(level, palette, -100);
      pen.screen = pen.below.screen = this.#screenPen;
      this.#worldPens.set(level, pen);
    }
    return pen;
  }
}

/** A shadow when seen from above, and a bar over a wounded foe. */
function drawTrimmings(pen: Pen, entity: Entity): void {
  const { level, x, y, displayWidth, displayHeight } = entity;
  const health = entity.find(Health);
  if (level.design.view === "top" && level.spec.setting !== "space" && (health || entity === level.playerEntity)) {
    const shadow = { x: x - displayWidth * 0.36, y: y + displayHeight / 2 - 7, width: displayWidth * 0.72, height: 12 };
    pen.below.rect(shadow, { fill: "#000000", alpha: 0.22, radius: 6 });
  }
  if (!health || health.share >= 1 || entity.solid !== "none" || entity === level.playerEntity || entity.find(Boss)) return;
  pen.bar({ x: x - 22, y: y - displayHeight * entity.originY - 12, width: 44, height: 9 }, health.share, "#ff5470");
}
