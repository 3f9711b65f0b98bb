import { pathOf, request } from "./api";
import { button, dialog, h, messageOf, notice, Region, toast } from "./dom";
import { icon } from "./icons";

const FORMATS = [
  ["html", "file", "One HTML file", "Opens with a double-click and needs no network. Send it to anyone."],
  ["zip", "archive", "A zip for itch.io", "Upload it as an HTML project, or unpack it on any web host."],
] as const;

export function openExport(game: string): void {
  const failure = new Region();
  failure.element.role = "alert";
  const download = async (format: string): Promise<void> => {
    try {
      const blob = await (await request("POST", pathOf(game, `/export?path=game.${format}`))).blob();
      h("a", { href: URL.createObjectURL(blob), download: `${game}.${format}` }).click();
      element.close();
      toast(`Exported ${game}.${format} (${(blob.size / 1e6).toFixed(1)} MB) to your downloads.`);
    } catch (error) {
      failure.draw(messageOf(error), () => [notice("bad", messageOf(error))]);
    }
  };
  const choices = FORMATS.map(([format, name, label, about]) => {
    const choice = button(label, () => download(format), { id: `export-${format}`, look: "choice" });
    choice.prepend(h("span", "emblem", icon(name)));
    choice.append(h("small", {}, about));
    return choice;
  });
  const element = dialog("Export", h("p", "quiet", "An export holds the game and its credits, and no prompt, log or key."), h("div", "choices", ...choices), failure.element);
}
