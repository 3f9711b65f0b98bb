import type Phaser from "phaser";
import type { Box, Point } from "../design";
import { contains, isEnabled, type Button } from "../input/buttons";
import { inset, type Pen } from "../view/pen";

export function drawButtons(pen: Pen, buttons: readonly Button[], focus: number | null, pointer: Point | null): void {
  const hovered = pointer ? buttons.findLastIndex((button) => isEnabled(button) && contains(button, pointer)) : -1;
  buttons.forEach((button, index) => {
    const focused = index === focus;
    if (!button.bare) drawButton(pen, button, focused || button.selected === true, index === hovered);
    else if (focused || index === hovered) pen.rect(inset(button, -2), { stroke: pen.palette.accent, lineWidth: 4, radius: 12 });
  });
}

function drawButton(pen: Pen, button: Button, lit: boolean, hovered: boolean): void {
  const { ink, panel, text, accent } = pen.palette;
  const alpha = isEnabled(button) ? 1 : 0.78;
  const radius = 14;
  pen.rect({ ...button, y: button.y + 5 }, { fill: ink, alpha: 0.55, radius });
  pen.rect(button, { fill: lit ? accent : panel, radius });
  pen.rect(button, { fill: "#ffffff", alpha: (hovered ? 0.24 : lit ? 0.06 : 0.12) * alpha, radius });
  pen.rect(button, { stroke: lit || hovered ? "#ffffff" : text, lineWidth: 2, alpha: lit || hovered ? 0.9 : 0.3 * alpha, radius });

  let room = { ...inset(button, 4), x: button.x + 10, width: button.width - 20 };
  if (button.sprite) {
    const stacked = button.height > button.width * 0.6;
    const side = stacked ? room.height * 0.44 : room.height;
    pen.spriteIn(button.sprite, inset(stacked ? { ...room, y: room.y + 4, height: side } : { ...room, width: side }, 4), { alpha });
    room = stacked ? { ...room, y: room.y + side, height: room.height - side } : { ...room, x: room.x + side, width: room.width - side };
  }
  const style = { color: lit ? ink : text, outline: false, alpha };
  const labelHeight = button.detail ? Math.min(40, room.height * 0.54) : room.height;
  pen.textIn(button.label, { ...room, height: labelHeight }, { ...style, size: 26 });
  if (button.detail) pen.textIn(button.detail, { ...room, y: room.y + labelHeight, height: room.height - labelHeight }, { ...style, size: 19 });
}

export function drawHeart(pen: Pen, x: number, y: number, full: boolean): void {
  pen.image(full ? "kit:heart" : "kit:empty-heart", x, y).setScale(0.5);
}

export function makeHearts(textures: Phaser.Textures.TextureManager): void {
  for (const [key, color] of [["kit:heart", "#ff5470"], ["kit:empty-heart", "#ffffff40"]] as const) {
    const texture = textures.createCanvas(key, 60, 56);
    if (!texture) continue;
    texture.context.fillStyle = color;
    texture.context.fill(new Path2D("M30 53C8 38 3 27 3 18a14 14 0 0 1 27-6a14 14 0 0 1 27 6c0 9-5 20-27 35z"));
    texture.context.fillStyle = key === "kit:heart" ? "#ffffffc0" : "#0000";
    texture.context.fill(new Path2D("M12 16a5 5 0 1 0 10 0a5 5 0 1 0-10 0z"));
    texture.refresh();
  }
}

const ARROW_TURNS: Readonly<Record<string, number>> = { ArrowRight: 0, ArrowDown: 1, ArrowLeft: 2, ArrowUp: 3 };

export function drawKeycap(pen: Pen, name: string, box: Box): void {
  const { ink } = pen.palette;
  pen.rect({ ...box, y: box.y + 3 }, { fill: "#9c9ab0", radius: 7 });
  pen.rect(box, { fill: "#f6f4ff", radius: 7 });
  const turns = ARROW_TURNS[name];
  if (turns === undefined) return void pen.textIn(name, box, { size: 17, color: ink, outline: false });
  const corners = [0, 1, 2].map((corner) => (turns / 2 + (corner * 2) / 3) * Math.PI);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  pen.path(corners.map((angle) => ({ x: x + Math.cos(angle) * 8, y: y + Math.sin(angle) * 8 })), { fill: ink });
}
