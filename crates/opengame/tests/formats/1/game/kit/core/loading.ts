import Phaser from "phaser";
import { TILE } from "./design";
import { reportFault } from "./faults";
import type { AssetManifest } from "./manifest";
import { makeHearts } from "./shell/widgets";

export function queueAssets(load: Phaser.Loader.LoaderPlugin, assets: AssetManifest): void {
  const tilesets = new Set(Object.values(assets.sceneries).flatMap((scenery) => Object.values(scenery.tilesets)));
  for (const [key, url] of Object.entries(assets.images)) {
    const detail = key.startsWith("large:tiles:") ? 2 : Number(tilesets.has(key));
    if (detail > 0) load.spritesheet(key, url, { frameWidth: TILE * detail, frameHeight: TILE * detail, margin: detail, spacing: 2 * detail });
    else load.image(key, url);
  }
  for (const [key, url] of Object.entries(assets.sounds)) load.audio(key, { url, type: "wav" });
  assets.fonts.forEach((url, index) => load.font(`face${index}`, url, "woff2"));
  load.on("loaderror", ({ key, type }: Phaser.Loader.File) => reportFault("missing-file", `The ${type} "${key}" could not be loaded.`));
}

export function finishTextures(textures: Phaser.Textures.TextureManager, assets: AssetManifest): void {
  // Phaser repeats a picture whose sides are powers of two, and its feet would then bleed into its top edge.
  for (const key of Object.keys(assets.images)) if (textures.exists(key)) textures.get(key).setWrap(Phaser.Textures.WrapMode.CLAMP_TO_EDGE);
  makeHearts(textures);
}
