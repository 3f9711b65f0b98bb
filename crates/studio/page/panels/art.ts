// The game's sprites and sounds, each of which takes a file of the user's.
import { fetchFile, picture } from "../api";
import { attempt, button, empty, h, Region, words, type Child } from "../dom";
import { icon } from "../icons";
import type { Asset, Game } from "../model";
import type { Bench, Panel } from "../workbench";
import { asPng, asWav } from "./convert";

export class ArtPanel implements Panel {
  readonly #body = new Region("scroll");
  readonly element = h("section", "panel", this.#body.element);
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  show({ parts }: Game): void {
    const assets = parts?.assets ?? [];
    this.#body.draw(assets, () => {
      if (assets.length === 0) return [empty("image", "No art yet", "Pictures and sounds appear here once the game is built.")];
      return [
        h("p", "quiet", "Drop a picture or a sound of your own on any of these, or choose one to pick a file."),
        h("h2", {}, "Pictures"),
        h("ul", "sprites", ...assets.filter(({ size }) => size).map((asset) => this.#sprite(asset))),
        h("h2", {}, "Sounds"),
        h("ul", "sounds", ...assets.filter(({ size }) => !size).map((asset) => this.#sound(asset))),
      ];
    });
  }

  #sprite(asset: Asset): HTMLElement {
    const name = words(asset.key);
    return this.#target(asset, (pick) => [
      h("button", { id: `sprite-${asset.key}`, className: "sprite", title: `Replace ${name}`, onclick: pick },
        h("span", "swatch", picture(this.#bench.name, asset.file), h("span", "offer", icon("upload"))), h("span", {}, name)),
    ]);
  }

  #sound(asset: Asset): HTMLElement {
    const listen = async (): Promise<void> => new Audio(await fetchFile(this.#bench.name, asset.file)).play();
    return this.#target(asset, (pick) => [
      button(words(asset.key), listen, { id: `sound-${asset.key}`, icon: "sound", look: "quiet listen" }),
      button(`Replace the ${asset.key} sound`, pick, { id: `replace-${asset.key}`, icon: "upload", look: "quiet", bare: true }),
    ]);
  }

  #target(asset: Asset, content: (pick: () => void) => Child[]): HTMLElement {
    const address = `/asset?path=${encodeURIComponent(asset.path)}`;
    const take = (file: File | undefined): unknown =>
      file && attempt(async () => this.#bench.change("PUT", address, await (asset.size ? asPng(file, asset.size) : asWav(file))));
    const input = h("input", { type: "file", hidden: true, accept: asset.size ? "image/*" : "audio/*" });
    input.onchange = () => {
      take(input.files?.[0]);
      input.value = "";
    };
    const restore = (): unknown => this.#bench.change("DELETE", address);
    const target = h("li", asset.is_own ? "target own" : "target", ...content(() => input.click()), input,
      asset.is_own && button(`Bring back the built-in ${asset.key}`, restore, { id: `restore-${asset.path}`, icon: "undo", look: "restore", bare: true }));
    target.ondragover = () => target.classList.add("over");
    target.ondragleave = () => target.classList.remove("over");
    target.ondrop = ({ dataTransfer }) => {
      target.classList.remove("over");
      take(dataTransfer?.files[0]);
    };
    return target;
  }
}
