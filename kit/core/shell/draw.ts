// Everything that is drawn over the level: HUD, buttons, menus and the title screen.
import { HEIGHT, lookUp, WIDTH, type SpriteKey } from "../design";
import { layOutMenu, type Menu } from "../menu";
import { Random } from "../random";
import type { Session } from "../session";
import type { Pen } from "../view/pen";
import { drawHelp, drawReminder } from "./help";
import { drawHud, drawLevelName, drawToast } from "./hud";
import { drawButtons } from "./widgets";

const SCREEN = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
const CONFETTI = ["#ffd84d", "#ff6b8b", "#5ee0ff", "#8dffa6", "#c79bff"];

export function drawShell(pen: Pen, session: Session): void {
  const { level, inputs, focus, screen, isCovered } = session;
  const menu = session.isHoldingBack ? null : session.menu;
  const pointer = inputs.device !== "touch" && inputs.pointerUsed ? inputs.pointer : null;
  const buttons = session.isHoldingBack ? [] : session.buttons();
  pen.passing = isCovered;
  if (level) {
    if (isCovered) drawButtons(pen, level.buttons(), null, null);
    const room = drawHud(pen, level);
    const isLearning = level.levelIndex === 0 && !isCovered && buttons.length === 0;
    // A game may have words of its own in the middle of the bar.
    pen.passing = isCovered || isLearning;
    const roomLeft = isLearning ? drawReminder(pen, session, room, level.elapsed) : room;
    pen.passing = isCovered;
    drawLevelName(pen, level, roomLeft);
  }
  if (menu) drawMenu(pen, session, menu);
  else if (!level) drawTitle(pen, session);
  drawButtons(pen, buttons, focus.shown ? focus.focusAmong(buttons) : null, pointer);

  pen.passing = false;
  if (!session.page && (screen === "title" || screen === "paused")) drawHelp(pen, session);
  if (level && !isCovered) drawToast(pen, level);
  if (pointer && inputs.device === "gamepad") pen.circle(pointer.x, pointer.y, 10, { fill: pen.palette.accent, stroke: pen.palette.ink });
}

function drawMenu(pen: Pen, session: Session, menu: Menu): void {
  const { panel, title, text } = layOutMenu(menu, () => {});
  const { palette } = pen;
  pen.passing = false;
  pen.rect(SCREEN, { fill: palette.ink, alpha: menu.portrait ? 0.06 : 0.55 });
  if (session.screen === "won" || session.screen === "ending") drawConfetti(pen, session);
  if (session.screen === "ending") drawCast(pen, session, panel.y + 6, 0.7);
  pen.panel(panel, 0.98);
  if (menu.portrait) pen.spriteIn(menu.portrait, { x: panel.x + 26, y: panel.y + 26, width: 164, height: Math.min(190, panel.height - 52) });
  const align = menu.portrait ? "left" : "center";
  pen.textIn(menu.title, title, { size: menu.portrait ? 30 : 40, color: palette.accent, outline: false, align });
  if (menu.text) pen.textIn(menu.text, text, { size: 25, color: palette.text, outline: false, align });
}

function drawTitle(pen: Pen, session: Session): void {
  const { title, tagline } = session.design;
  const { palette } = pen;
  if (session.options.drawTitle) session.options.drawTitle(pen, session.age, session.kept);
  else drawCast(pen, session, 446, 1);
  pen.textIn(title, { x: 80, y: 36, width: WIDTH - 160, height: 140 }, { size: 96, color: palette.accent });
  const width = pen.textIn(tagline, { x: 170, y: 184, width: WIDTH - 340, height: 62 }, { color: palette.text, outline: false }) + 56;
  pen.under(() => pen.panel({ x: (WIDTH - width) / 2, y: 180, width, height: 70 }, 0.85));
}

/** The hero in the middle, and the others to either side. */
function drawCast(pen: Pen, session: Session, floor: number, scale: number): void {
  const { design, character, age, saved } = session;
  const hero = character === null ? [] : [lookUp(design.entities, character, "entity").sprite];
  [...new Set([...hero, ...design.cast])].slice(0, 5).forEach((key, index) => {
    const side = (index % 2 === 0 ? -1 : 1) * Math.ceil(index / 2);
    const size = (index === 0 ? 170 : 124 - Math.abs(side) * 14) * scale;
    const hop = saved.data.reducedMotion ? 0 : Math.abs(Math.sin(age * 2.4 + index * 1.3)) * 12;
    const x = WIDTH / 2 + side * 190 * scale;
    pen.rect({ x: x - size * 0.36, y: floor - 7, width: size * 0.72, height: 14 }, { fill: "#000000", alpha: 0.2, radius: 7 });
    pen.spriteIn(key as SpriteKey, { x: x - size / 2, y: floor - size - hop, width: size, height: size }, { flipX: side > 0 });
  });
}

function drawConfetti(pen: Pen, { age, saved }: Session): void {
  const random = new Random(1);
  const time = saved.data.reducedMotion ? 0 : age;
  for (let piece = 0; piece < 70; piece++) {
    const x = random.between(0, WIDTH) + Math.sin(time * 2 + piece) * 18;
    const y = (random.between(0, HEIGHT) + time * random.between(70, 170)) % HEIGHT;
    pen.rect({ x, y, width: 11, height: 3 + 8 * Math.abs(Math.sin(time * 4 + piece)) }, { fill: random.pick(CONFETTI) });
  }
}
