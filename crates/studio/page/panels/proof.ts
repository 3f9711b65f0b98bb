// The playtest's report: levels, requirements and findings.
import { picture } from "../api";
import { button, empty, h, notice, Region, type Child } from "../dom";
import { icon } from "../icons";
import type { Finding, Game, Report } from "../model";
import { setup } from "../setup";
import type { Bench, Panel } from "../workbench";

const STATUSES = {
  proven: ["good", "check", "Proven"],
  judged: ["good", "eye", "Judged by eye"],
  failed: ["bad", "close", "Failed"],
  untested: ["plain", "dash", "Untested"],
  not_built: ["warn", "dash", "Not built"],
} as const;
const SEVERITIES = { error: ["bad", "alert"], warning: ["warn", "alert"], note: ["plain", "info"] } as const;

export class ProofPanel implements Panel {
  readonly #body = new Region("scroll");
  readonly element = h("section", "panel", this.#body.element);
  readonly #bench: Bench;

  constructor(bench: Bench) {
    this.#bench = bench;
    this.#body.element.tabIndex = 0;
  }

  show({ report, is_stale, faults, parts }: Game): void {
    const { isBusy } = this.#bench;
    const prove = (label: string): Child => parts && button(label, () => this.#bench.change("POST", "/prove"), { id: "prove-again", icon: "shield", off: isBusy });
    this.#body.draw([report, is_stale, faults, isBusy, parts?.quotes, setup().in_use], () => {
      if (faults.length > 0) return [h("h2", {}, "Faults in game.json"), h("ul", "rows", ...faults.map((fault) => this.#finding(fault, null)))];
      if (!report) return [empty("shield", "No proof yet", "Once the game is built, a bot tries to win each level, and each thing that you asked for is tested.", !isBusy && prove("Prove it"))];
      // The runs of an earlier build would go astray in this one.
      const canReplay = !is_stale;
      return [
        is_stale && notice("info", isBusy ? "This is the last proof. A new one is on its way." : "This proof is of an earlier state of the game.", !isBusy && prove("Prove it again")),
        report.levels.length > 0 && this.#figures(report),
        report.findings.length > 0 && h("h2", {}, "Findings"),
        h("ul", "rows", ...report.findings.map((finding, index) => this.#finding(finding, canReplay ? index : null))),
        setup().in_use && canReplay && report.findings.some(({ severity }) => severity !== "note") &&
          button("Have the model mend these", () => this.#bench.change("POST", "/repair"), { id: "repair", icon: "spark", off: isBusy }),
        report.levels.length > 0 && h("h2", {}, "Levels"),
        h("ul", "rows", ...report.levels.map((level, index) => this.#level(level, index, canReplay))),
        report.requirements.length > 0 && h("h2", {}, "What you asked for"),
        h("ul", "rows", ...report.requirements.map((requirement) => requirementRow(requirement, parts?.quotes[requirement.id]))),
      ];
    });
  }

  #figures({ levels, requirements, simulated_seconds }: Report): HTMLElement {
    const figure = (value: string, label: string): HTMLElement => h("div", {}, h("strong", {}, value), h("small", {}, label));
    const met = requirements.filter(({ status }) => STATUSES[status][0] === "good").length;
    const played = simulated_seconds < 7200 ? `${Math.max(1, Math.round(simulated_seconds / 60))} min` : `${Math.round(simulated_seconds / 3600)} h`;
    return h("div", "figures",
      figure(`${levels.filter(({ won }) => won).length}/${levels.length}`, "levels won"),
      figure(`${met}/${requirements.length}`, "requirements"),
      figure(played, "of bot play"));
  }

  #level({ name, won, seconds }: Report["levels"][number], index: number, canReplay: boolean): HTMLElement {
    const watch = (): void => this.#bench.player.replay(`The bot's winning run of ${name}`, `win=${index}`);
    return h("li", "row",
      h("span", `seal ${won ? "good" : "warn"}`, icon(won ? "check" : "alert")),
      h("div", {}, h("p", {}, name), h("small", {}, won ? `The bot won it in ${Math.max(1, Math.round(seconds ?? 0))} s` : "No win was found")),
      won && canReplay && button("Watch", watch, { id: `watch-${index}`, icon: "play" }));
  }

  #finding({ severity, rule, message, file, line, inputs, screenshot }: Finding, index: number | null): HTMLElement {
    const [tone, name] = SEVERITIES[severity];
    const [gist = message, ...rest] = message.split(/(?<=\.) (?=[A-Z])/);
    const replay = (): void => this.#bench.player.replay(gist, `finding=${index}`);
    return h("li", "row",
      h("span", `seal ${tone}`, icon(name)),
      h("div", {},
        h("p", {}, gist),
        rest.length > 0 && h("small", {}, rest.join(" ")),
        h("small", "source", [severity, rule, file && (line ? `${file}:${line}` : file)].filter(Boolean).join(" · ")),
        h("div", "exhibit",
          screenshot && picture(this.#bench.name, screenshot, "The moment of this finding"),
          inputs !== undefined && index !== null && button("Replay", replay, { id: `replay-${index}`, icon: "play" }))));
  }
}

function requirementRow({ text, status, evidence }: Report["requirements"][number], quote: string | undefined): HTMLElement {
  const [tone, name, label] = STATUSES[status];
  return h("li", "row requirement",
    h("span", `seal ${tone}`, icon(name)),
    h("div", {}, h("p", {}, text), h("small", {}, h("b", tone, `${label}. `), evidence), quote && h("q", { title: quote }, quote)));
}
