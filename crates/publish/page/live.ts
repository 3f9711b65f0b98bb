// Keeps the frame on the latest build, and its errors above it. It is served as it is, so its types are all inferred.
const frame = document.querySelector("iframe");
const panel = document.querySelector("aside");
const heading = document.querySelector("h1");
const details = document.querySelector("pre");
if (!frame || !panel || !heading || !details) throw new Error("The page is incomplete.");

const RETRY_MILLISECONDS = 1000;
let [errors, crash, build, query] = ["", "", "", ""];

const showErrors = () => {
  heading.textContent = errors ? "The game has errors. Save a fix, and it reloads." : "The game crashed.";
  details.textContent = errors || crash;
  panel.hidden = !errors && !crash;
};

panel.querySelector("button")?.addEventListener("click", () => {
  panel.hidden = true;
  frame.focus();
});

frame.addEventListener("load", () => {
  document.title = frame.contentDocument?.title || document.title;
  // Inside the studio, the keys stay with whatever the user is typing in.
  if (window === window.top || document.hasFocus()) frame.focus();
  frame.contentWindow?.addEventListener("error", (event) => {
    crash = event.message;
    showErrors();
  });
});

const follow = async () => {
  try {
    const news = await (await fetch(`/news${query}`)).json();
    query = `?revision=${news.revision}`;
    errors = news.errors.join("\n\n");
    if (news.build !== null && String(news.build) !== build) {
      [build, crash] = [String(news.build), ""];
      document.querySelector("#waiting")?.remove();
      frame.contentWindow?.location.replace(`/game?build=${build}`);
    }
    showErrors();
    void follow();
  } catch {
    // The server may come back on this port.
    query = "";
    setTimeout(follow, RETRY_MILLISECONDS);
  }
};
void follow();
