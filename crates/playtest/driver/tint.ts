// Phaser's canvas renderer has no tint, so a tinted image is painted from a tinted copy of its frame.
import type Phaser from "phaser";
import type { Shown } from "./engine";

type Frame = Phaser.Textures.Frame;

const MULTIPLY = 0;
const MOST_COPIES = 2000;
const copies = new Map<string, Frame>();

function cornersOf(object: Shown): number[] {
  return [object.tintTopLeft, object.tintTopRight, object.tintBottomLeft, object.tintBottomRight].map((tint) => tint ?? 0xffffff);
}

/** Whether `tinted` shows it as WebGL would. */
export function hasPlainTint(object: Shown): boolean {
  const isFixedPicture = ["Image", "Sprite"].includes(object.type) && !object.frame?.source.isCanvas && !object.isCropped;
  const hasSecondTint = ["TopLeft", "TopRight", "BottomLeft", "BottomRight"].some((corner) => Reflect.get(object, `tint2${corner}`));
  const isEven = new Set(cornersOf(object)).size === 1;
  return isFixedPicture && object.tintMode === MULTIPLY && !hasSecondTint && (isEven || !(object.flipX || object.flipY));
}

export function tinted(object: Shown, frame: Frame): Frame {
  const corners = cornersOf(object);
  const key = `${frame.texture.key} ${frame.name} ${corners.join()}`;
  if (copies.size > MOST_COPIES) copies.clear();
  const copy = copies.get(key) ?? copyOf(frame, corners);
  copies.set(key, copy);
  return copy;
}

function copyOf(frame: Frame, corners: number[]): Frame {
  const { cutX, cutY, cutWidth: width, cutHeight: height, source } = frame;
  const image = new OffscreenCanvas(width, height);
  const context = image.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no 2D canvas.");
  context.drawImage(source.image as CanvasImageSource, cutX, cutY, width, height, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  for (let channel = 0; channel < 3; channel++) {
    const [a = 1, b = 1, c = 1, d = 1] = corners.map((tint) => ((tint >> (16 - 8 * channel)) & 255) / 255);
    for (let y = 0, at = channel; y < height; y++) {
      const [left, right] = [a + ((c - a) * y) / height, b + ((d - b) * y) / height];
      for (let x = 0; x < width; x++, at += 4) pixels.data[at] = (pixels.data[at] ?? 0) * (left + ((right - left) * x) / width);
    }
  }
  context.putImageData(pixels, 0, 0);
  const { resolution, scaleMode } = source;
  return Object.create(frame, { canvasData: { value: { x: 0, y: 0 } }, source: { value: { image, resolution, scaleMode } } });
}
