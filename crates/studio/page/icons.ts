// Line icons on a grid of 24.
const PATHS = {
  alert: "M12 4 2.8 19.5h18.4ZM12 10v4.5M12 17.2v.1",
  archive: "M5 9v11h14V9M3.5 4.5h17V9h-17ZM10 13h4",
  back: "M14.5 5.5 8 12l6.5 6.5",
  brush: "M20 4c-4 1.5-8 5.5-10 8.5l2 2C15 12.5 18.5 8 20 4ZM8.5 14.5C5 14.5 6.5 18.5 3.5 20c4 .8 7-.5 7-3.5",
  chat: "M4 5h16v11.5h-9L6.5 20v-3.5H4Z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "m6.5 6.5 11 11m0-11-11 11",
  dash: "M7 12h10",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  eraser: "m14 4.5 6 6-9 9H7.5l-3.5-3.5a1 1 0 0 1 0-1.5ZM9 9.5l6 6M11 19.5h9",
  expand: "M4.5 9V4.5H9m6 0h4.5V9m0 6v4.5H15m-6 0H4.5V15",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5C19 16.5 16 18.5 12 18.5S5 16.5 2.5 12ZM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  file: "M6 3.5h8l4.5 4.5v12.5H6ZM13.5 3.5v5h5",
  gamepad: "M7 7h10c3 0 4.5 4 4.5 8 0 3.5-3.5 3.5-5.5.5H8C6 18.5 2.5 18.5 2.5 15c0-4 1.5-8 4.5-8ZM8 9.7v3.2M6.4 11.3h3.2M15 12.3v.1M17.2 10.3v.1",
  image: "M4 5h16v14H4Zm0 11 5-5 4.5 4.5L16 13l4 4M15.5 9v.1",
  info: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17ZM12 11v5M12 7.8v.1",
  play: "M8 5.5v13L18.5 12Z",
  plug: "M9 3.5V8m6-4.5V8M6 8h12v3a6 6 0 0 1-12 0Zm6 9v3.5",
  restart: "M5 12a7 7 0 1 0 2.5-5.4L4.5 9.5M4.5 4.5v5h5",
  send: "M12 19V5m-6 6 6-6 6 6",
  shield: "M12 3.5 5 6v5.5c0 4.3 2.8 7.3 7 9 4.2-1.7 7-4.7 7-9V6Zm-3 8.5 2.2 2.2L15 10",
  sliders: "M4 7.5h8m4 0h4M14 5v5M4 16.5h3m4 0h9M9 14v5",
  sound: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5Zm11.5-.5a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11",
  spark: "M11 4c.7 4.8 2.7 7 7.5 8-4.8 1-6.8 3.2-7.5 8-.7-4.8-2.7-7-7.5-8C8.3 11 10.3 8.8 11 4Zm8-1v4m-2-2h4",
  undo: "M8.5 5 4.5 9l4 4m-4-4H14a5 5 0 0 1 0 10h-4",
  upload: "M12 15.5v-11M7.5 9 12 4.5 16.5 9M5 19.5h14",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const space = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(space, "svg"), document.createElementNS(space, "path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.classList.add("icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
