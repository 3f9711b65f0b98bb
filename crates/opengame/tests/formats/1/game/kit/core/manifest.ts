// The shape of `assets/index.ts`, which `opengame` writes beside the assets.
import type { Tune } from "./music";

export interface BackdropLayer {
  /** An image that repeats sideways, and also downwards in the top and flat views. */
  key: string;
  /** 0 stays with the screen, 1 moves with the world. */
  parallax: number;
  /** It is drawn this many times larger than its file. In the side view its bottom edge is the screen's. */
  scale: number;
}

export interface Scenery {
  /** Colour behind every layer. */
  sky: string;
  /** Farthest first. */
  layers: readonly BackdropLayer[];
  /** Tile key to an image of 47 tiles, 8 to a row, each 48 px with a 1 px extruded rim (margin 1, spacing 2). */
  tilesets: Readonly<Record<string, string>>;
  /** Small images to scatter on solid ground in the side view, and otherwise on walls, with their feet at the bottom edge. */
  decorations: readonly string[];
}

/** "#rrggbb" colours. `text` and `accent` read well on `panel`, and `ink` on `accent`. */
export interface Palette {
  ink: string;
  panel: string;
  text: string;
  accent: string;
}

export interface AssetManifest {
  /**
   * Key to URL. A sprite has its own key; one in the title's cast is also `cast:KEY`, about 256 px tall. A fighter stands
   * on `floor:SETTING:mound`. The flat view adds `floor:SETTING:cell0` to `cell5`, and tilesets of twice the size as `large:KEY`.
   */
  images: Readonly<Record<string, string>>;
  /** For a sprite with moving limbs, the image keys of each pose's frames, all of the sprite's size. */
  poses: Readonly<Record<string, Partial<Record<"move" | "jump" | "attack", readonly string[]>>>>;
  sounds: Readonly<Record<string, string>>;
  music: Tune | null;
  /** URLs of the faces that make up the game's typeface, in order of preference. */
  fonts: readonly string[];
  /** One for each setting that the game uses. */
  sceneries: Readonly<Record<string, Scenery>>;
  palette: Palette;
  /** One line for each work used, with its author and licence. */
  credits: readonly string[];
}
