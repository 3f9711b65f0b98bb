// Keeps the latest build running, and its errors above it. It is served as it is, so all of its types are inferred.
const panel = document.querySelector("aside");
const heading = document.querySelector("h1");
const details = document.querySelector("pre");
if (!panel || !heading || !details) throw new Error("The page is incomplete.");

const RETRY_MILLISECONDS = 1000;
const POLL_MILLISECONDS = 10;
/** The next spare waits this long, so that the new game is on screen first. */
const FIRST_FRAMES_MILLISECONDS = 100;
let [errors, crash, query] = ["", "", ""];
let [build, engine] = [-1, -1];
let frame = document.createElement("iframe");

const showErrors = () => {
  heading.textContent = errors ? "The game has errors. Save a fix, and it reloads." : "The game crashed.";
  details.textContent = errors || crash;
  panel.hidden = !errors && !crash;
};

const pause = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The game's page with no game in it yet. Starting Phaser is half of a reload, so it is done ahead of time. */
const makeSpare = () => {
  const element = Object.assign(document.createElement("iframe"), { src: "/engine", title: "The game", className: "spare" });
  element.allow = "autoplay; fullscreen; gamepad";
  panel.before(element);
  return { element, loaded: new Promise((resolve) => element.addEventListener("load", resolve)) };
};
const spares = Array.from({ length: 0 }, makeSpare);

/** Once the game has loaded, it goes back to the level that was being played. */
const settle = async (own = frame, level = -1) => {
  const probe = own.contentWindow?.window.opengameProbe;
  while (own === frame && probe?.screen() === "loading") await pause(POLL_MILLISECONDS);
  if (own !== frame) return;
  try {
    if (level >= 0) probe?.startLevel(level);
  } catch {
    // The level is gone, or its start throws, as it will again for the player. The title screen stays.
  }
  await pause(FIRST_FRAMES_MILLISECONDS);
  if (spares.length === 0) spares.push(makeSpare());
};

const run = async (code = "") => {
  const { element, loaded } = spares.pop() ?? makeSpare();
  await loaded;
  const page = element.contentDocument;
  if (!page) throw new Error("The server has gone.");
  const probe = frame.contentWindow?.window.opengameProbe;
  const level = probe && ["playing", "paused", "lost"].includes(probe.screen()) ? probe.levelIndex() : -1;
  document.querySelector("#waiting")?.remove();
  frame.remove();
  [frame, crash, element.className] = [element, "", ""];
  element.contentWindow?.addEventListener("error", (event) => {
    crash = event.message;
    showErrors();
  });
  page.body.append(Object.assign(page.createElement("script"), { textContent: `${code}\n//# sourceURL=game.js` }));
  document.title = page.title;
  frame.focus();
  void settle(element, level);
};

const follow = async () => {
  try {
    const news = await (await fetch(`/news${query}`)).json();
    query = `?revision=${news.revision}`;
    errors = news.errors.join("\n\n");
    if (news.built && news.built.script !== build) {
      if (news.built.engine !== engine) spares.pop()?.element.remove();
      await run(await (await fetch("/script")).text());
      ({ script: build, engine } = news.built);
    }
    showErrors();
  } catch {
    // The server may come back on this port.
    query = "";
    spares.pop()?.element.remove();
    await pause(RETRY_MILLISECONDS);
  }
  void follow();
};

panel.querySelector("button")?.addEventListener("click", () => {
  panel.hidden = true;
  frame.focus();
});
void follow();
