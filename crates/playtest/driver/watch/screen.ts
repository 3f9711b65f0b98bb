// Looks at the game now and then, as a player would.
import { engine, everything, visibleScenes, type Placed } from "../engine";
import { forgetButtons } from "./buttons";
import { countRestart } from "./listeners";
import { forgetObjects, watchObjects } from "./objects";
import { forgetText, watchText } from "./text";

export function look(): Placed[] {
  const objects = everything();
  watchObjects(objects);
  watchText(objects);
  return objects;
}

export function noteRestart(): void {
  countRestart();
  forgetObjects();
  forgetText();
  forgetButtons();
}

/** Changes when anything on screen does. */
export function describeScreen(objects: Placed[], text: string[]): string {
  const parts = objects.map(({ object, alpha }) => {
    const drawn: unknown = Reflect.get(object, "commandBuffer") ?? Reflect.get(object, "fillColor") ?? Reflect.get(object, "tilePositionX");
    return [object.x, object.y, object.scaleX, object.rotation, object.frame?.name, object.tintTopLeft, alpha, drawn, object.type].join();
  });
  const cameras = visibleScenes().map(({ sys }) => [sys.cameras.main?.scrollX, sys.cameras.main?.scrollY].join());
  return [...parts, ...cameras, ...text].join();
}

/** WebGL keeps a picture only until the browser shows it, so this must follow the drawing at once. */
export function isBlank(): boolean {
  const source = engine.game?.canvas;
  if (!source?.width || !source.height) return true;
  const copy = new OffscreenCanvas(source.width, source.height).getContext("2d", { willReadFrequently: true });
  copy?.drawImage(source, 0, 0);
  const pixels = new Uint32Array(copy?.getImageData(0, 0, source.width, source.height).data.buffer ?? new ArrayBuffer(0));
  return pixels.every((pixel) => pixel === pixels[0]);
}
