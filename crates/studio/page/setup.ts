// Choosing a model. A key goes to the server and never comes back.
import { call } from "./api";
import { button, dialog, h, messageOf, notice, Region, sentence, toast } from "./dom";
import type { Setup } from "./model";

/** The name to show, and an example of a model's. */
const PROVIDERS: Record<string, [string, string]> = {
  openai: ["OpenAI, or a compatible server", "gpt-5"],
  anthropic: ["Anthropic", "claude-sonnet-4-5"],
  gemini: ["Google Gemini", "gemini-2.5-pro"],
  openrouter: ["OpenRouter", "anthropic/claude-sonnet-4.5"],
  deepseek: ["DeepSeek", "deepseek-chat"],
  dashscope: ["Alibaba DashScope", "qwen-plus"],
  doubao: ["Doubao", "doubao-seed-1-6-251015"],
  ollama: ["Ollama, on this computer", "qwen3"],
  "openai-responses": ["OpenAI Responses API", "gpt-5"],
};

let known: Setup = { main: null, overridden_by: null, problem: null, providers: [], in_use: null };
let changed = (): void => {};

export function setup(): Setup {
  return known;
}

export function onSetup(listener: () => void): void {
  changed = listener;
}

export async function loadSetup(): Promise<void> {
  known = await call("GET", "model");
  changed();
}

export function modelButton(): HTMLElement {
  const element = button(known.problem ? "Model needs attention" : (known.in_use ?? "No model"), openSetup, { id: "model", look: "chip model" });
  element.prepend(h("span", `dot ${known.problem ? "bad" : known.in_use ? "good" : ""}`));
  element.title = "Set up a model";
  return element;
}

export function openSetup(): void {
  const { main, providers, overridden_by, problem } = known;
  const options = providers.map(({ name }) => h("option", { value: name, selected: name === main?.provider }, PROVIDERS[name]?.[0] ?? name));
  const provider = h("select", { id: "provider" }, ...options);
  const model = h("input", { id: "model-name", value: main?.model ?? "", spellcheck: false, autocomplete: "off" });
  const key = h("input", { id: "key", type: "password", autocomplete: "off" });
  const chosen = (): Setup["providers"][number] | undefined => providers.find(({ name }) => name === provider.value);
  const address = h("input", { id: "address", value: main && main.base_url !== chosen()?.base_url ? main.base_url : "", spellcheck: false });
  const hint = (): void => {
    const keepsKey = main?.has_key && main.provider === provider.value && main.base_url === (address.value || chosen()?.base_url);
    key.placeholder = keepsKey ? "Leave empty to keep the present key" : chosen()?.needs_key && !address.value ? "Paste your key" : "If the server needs one";
    model.placeholder = `Such as ${PROVIDERS[provider.value]?.[1] ?? "its name"}`;
    address.placeholder = chosen()?.base_url ?? "";
  };
  hint();
  address.oninput = hint;
  provider.onchange = () => {
    address.value = key.value = "";
    hint();
  };

  const result = new Region();
  result.element.role = "status";
  const say = (tone: "info" | "good" | "bad", text: string): unknown => result.draw(text, () => [notice(tone, text)]);
  const send = async (method: string, path: string, then: () => unknown): Promise<void> => {
    try {
      await call(method, path, { provider: provider.value, model: model.value, base_url: address.value, api_key: key.value });
      await then();
    } catch (error) {
      say("bad", messageOf(error).replace(/needs a key; set/, "needs a key. Paste it above, or start the studio with"));
    }
  };
  const finish = async (news: string): Promise<void> => {
    await loadSetup();
    element.close();
    toast(news);
  };
  const test = (): Promise<void> => {
    say("info", "Asking the model for one word…");
    return send("POST", "model/test", () => say("good", "Connected: the model answered."));
  };
  const save = button("Save", () => send("PUT", "model", () => finish("The model is saved.")), { id: "save-model", look: "primary" });
  const field = (label: string, input: HTMLElement, note = ""): HTMLElement => h("label", "field", h("span", {}, label, h("small", {}, note)), input);
  const fields = h("div", "fields", field("Provider", provider), field("Model", model), field("API key", key), field("Address", address, "optional"));
  fields.onkeydown = (event) => void (event.key === "Enter" && event.target !== provider && save.click());

  const element = dialog("Set up a model",
    h("p", "quiet", "A model can make any kind of game, and change it when you ask. The key is kept on this computer, and is sent only to the address below."),
    overridden_by !== null && notice("warn", `The studio was started with ${overridden_by}, which takes the place of what you save here.`),
    problem !== null && notice("bad", sentence(problem)),
    fields,
    result.element,
    h("div", "actions",
      main && overridden_by === null && button("Forget it", () => send("DELETE", "model", () => finish("The model and its key are forgotten.")), { id: "forget-model", look: "quiet" }),
      h("span", "gap"),
      button("Test connection", test, { id: "test-model", icon: "plug" }),
      save));
}
