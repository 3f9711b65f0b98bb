// The canvas on which a map is painted, by pointer or by keys. It draws only the part that is in view.
import { picture } from "../api";
import { h } from "../dom";
import type { Brush, Level, Parts } from "../model";
import { EMPTY, type Sketch } from "./sketch";

/** The layout of a tile set, as `docs/assets.md` gives it. */
const SHEET = { tile: 48, pitch: 50, columns: 8 };
const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]] as const;
const joined = (mask: number): number => mask & (0b0101_0101 | ((mask << 1) & ((mask >> 1) | (mask << 7))));
const MASKS = [...Array(256).keys()].filter((mask) => joined(mask) === mask);
const [SMALLEST_CELL, LARGEST_CELL] = [22, 64];

export interface Subject {
  parts: Parts;
  level: Level;
  sketch: Sketch;
  mark: string;
}

export class Easel {
  readonly #canvas = h("canvas");
  readonly #extent = h("div", "extent", this.#canvas);
  readonly #spoken = h("span", { className: "unseen", role: "status" });
  readonly element = h("div", { className: "easel", id: "easel", tabIndex: 0, role: "application", ariaLabel: "The map. Arrows move, Space paints, Delete erases." }, this.#extent, this.#spoken);
  readonly #game: string;
  readonly #changed: () => void;
  readonly #images = new Map<string, HTMLImageElement>();
  #subject: Subject | null = null;
  #cell = 32;
  #cursor = { column: 0, row: 0 };
  /** The mark that is being laid down, while a button or a key is held. */
  #stroke: string | null = null;

  constructor(game: string, changed: () => void) {
    [this.#game, this.#changed] = [game, changed];
    const [canvas, { element }] = [this.#canvas, this];
    new ResizeObserver(() => this.#draw()).observe(element);
    element.onscroll = element.onfocus = canvas.onpointerleave = () => this.#draw();
    element.onkeydown = (event) => this.#press(event);
    element.onkeyup = ({ key }) => void (!key.startsWith("Arrow") && (this.#stroke = null));
    element.onblur = canvas.onpointerup = canvas.onpointercancel = () => (this.#stroke = null);
    element.onwheel = ({ deltaY }) => void (element.scrollHeight <= element.clientHeight && (element.scrollLeft += deltaY));
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointermove = (event) => this.#point(event);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#point(event);
      this.#begin(event.button === 2 ? EMPTY : this.#subject?.mark);
    };
  }

  show(subject: Subject | null): void {
    if (subject?.level.id !== this.#subject?.level.id) this.element.scrollTo(0, 0);
    this.#subject = subject;
    this.#draw();
  }

  /** A brush's picture, for the palette. */
  swatch(brush: Brush, level: Level): HTMLElement {
    const file = brush.sprite ?? level.tilesets[brush.mark];
    return h("span", brush.sprite ? "swatch" : "swatch tile", file ? picture(this.#game, file) : brush.mark);
  }

  #begin(mark: string | undefined): void {
    if (mark === undefined || this.#stroke !== null) return;
    this.#stroke = mark;
    this.#subject?.sketch.beginStroke();
    this.#moveTo(this.#cursor.column, this.#cursor.row);
  }

  #point({ offsetX, offsetY }: PointerEvent): void {
    const { scrollLeft, scrollTop } = this.element;
    this.#moveTo(Math.floor((offsetX + scrollLeft) / this.#cell), Math.floor((offsetY + scrollTop) / this.#cell));
  }

  #press(event: KeyboardEvent): void {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (way) {
      const [across = 0, down = 0] = way.map((by) => by * (event.shiftKey ? 5 : 1));
      this.#moveTo(this.#cursor.column + across, this.#cursor.row + down);
      const [{ column, row }, { clientWidth, clientHeight }] = [this.#cursor, this.element];
      this.element.scrollTo((column + 0.5) * this.#cell - clientWidth / 2, (row + 0.5) * this.#cell - clientHeight / 2);
      const mark = this.#subject?.sketch.at(column, row);
      this.#spoken.textContent = `Column ${column}, row ${row}: ${this.#subject?.parts.brushes.find((brush) => brush.mark === mark)?.name ?? "empty"}`;
    } else if (event.key === " " || event.key === "Enter") this.#begin(this.#subject?.mark);
    else if (event.key === "Delete" || event.key === "Backspace") this.#begin(EMPTY);
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) {
      this.#subject?.sketch.undo();
      this.#changed();
    } else return;
    event.preventDefault();
  }

  /** A quick stroke skips cells, so the whole way is painted. */
  #moveTo(toColumn: number, toRow: number): void {
    if (!this.#subject) return;
    const [{ sketch, parts }, from, mark] = [this.#subject, this.#cursor, this.#stroke];
    const [column, row] = [Math.max(0, Math.min(sketch.columns - 1, toColumn)), Math.max(0, Math.min(sketch.rows - 1, toRow))];
    this.#cursor = { column, row };
    if (mark === null) return this.#draw();
    const players = parts.brushes.filter(({ is_player }) => is_player).map((brush) => brush.mark);
    const length = Math.max(1, Math.abs(column - from.column), Math.abs(row - from.row));
    for (let done = players.includes(mark) ? length : 1; done <= length; done++) {
      const along = (start: number, end: number): number => Math.round(start + ((end - start) * done) / length);
      sketch.paint(along(from.column, column), along(from.row, row), mark, players.includes(mark) ? players : []);
    }
    this.#changed();
  }

  /** Null until it has loaded. */
  #image(file: string | null | undefined): HTMLImageElement | null {
    if (!file) return null;
    const image = this.#images.get(file) ?? Object.assign(picture(this.#game, file), { onload: () => this.#draw() });
    this.#images.set(file, image);
    return image.naturalWidth > 0 ? image : null;
  }

  #draw(): void {
    const [subject, canvas, { element }] = [this.#subject, this.#canvas, this];
    const pen = canvas.getContext("2d");
    if (!subject || !pen || element.clientWidth === 0) return;
    const { sketch } = subject;
    // A map that nearly fits is shown whole, and a long one fills the height. The margin is for a scroll bar.
    const [across, down] = [element.offsetWidth / sketch.columns, (element.offsetHeight - 14) / sketch.rows];
    const cell = (this.#cell = Math.floor(Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, down, across >= down * 0.7 ? across : down))));
    Object.assign(this.#extent.style, { width: `${sketch.columns * cell}px`, height: `${sketch.rows * cell}px` });
    const [width, height] = [Math.min(element.clientWidth, sketch.columns * cell), Math.min(element.clientHeight, sketch.rows * cell)];
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.#drawBackdrop(pen, subject, width, height);

    pen.translate(-Math.round(element.scrollLeft), -Math.round(element.scrollTop));
    const inView = (scroll: number, size: number): number[] => Array.from({ length: Math.ceil(size / cell) + 5 }, (_, index) => Math.floor(scroll / cell) - 2 + index);
    const [columns, rows] = [inView(element.scrollLeft, width), inView(element.scrollTop, height)];
    for (const column of columns) for (const row of rows) this.#drawTile(pen, subject, column, row);
    pen.fillStyle = "#ffffff1f";
    for (const column of columns) pen.fillRect(column * cell, element.scrollTop, 1, height);
    for (const row of rows) pen.fillRect(element.scrollLeft, row * cell, width, 1);
    for (const column of columns) for (const row of rows) this.#drawThing(pen, subject, sketch.at(column, row), column, row);

    if (!canvas.matches(":hover") && !element.matches(":focus-visible")) return;
    const { column, row } = this.#cursor;
    for (const [color, lineWidth] of [["#12101f", 5], ["#ffc24b", 2.5]] as const) {
      Object.assign(pen, { strokeStyle: color, lineWidth }).strokeRect(column * cell + 1, row * cell + 1, cell - 1, cell - 1);
    }
  }

  /** Only the farthest layer, and dimmed, so that what can be painted stands out. */
  #drawBackdrop(pen: CanvasRenderingContext2D, { level, parts }: Subject, width: number, height: number): void {
    const image = this.#image(level.backdrop);
    const pattern = image && pen.createPattern(image, "repeat");
    pattern?.setTransform(new DOMMatrix().scale(parts.view === "top" ? this.#cell / SHEET.tile : height / (image?.naturalHeight ?? height)));
    for (const fillStyle of [pattern ?? "#232236", parts.view === "side" ? "#1a174066" : "#14122aa8"]) Object.assign(pen, { fillStyle }).fillRect(0, 0, width, height);
  }

  #drawTile(pen: CanvasRenderingContext2D, { sketch, level, parts }: Subject, column: number, row: number): void {
    const [mark = EMPTY, cell] = [sketch.at(column, row), this.#cell];
    const sheet = this.#image(level.tilesets[mark]);
    if (!sheet) return;
    const joins = (dx: number, dy: number): boolean => (sketch.at(column + dx, row + dy) ?? (parts.view === "side" ? mark : EMPTY)) === mark;
    const index = MASKS.indexOf(joined(AROUND.reduce((mask, [dx, dy], bit) => mask | (Number(joins(dx, dy)) << bit), 0)));
    const [x, y] = [1 + (index % SHEET.columns) * SHEET.pitch, 1 + Math.floor(index / SHEET.columns) * SHEET.pitch];
    pen.drawImage(sheet, x, y, SHEET.tile, SHEET.tile, column * cell, row * cell, cell, cell);
  }

  #drawThing(pen: CanvasRenderingContext2D, { level, parts }: Subject, mark: string | undefined, column: number, row: number): void {
    if (mark === undefined || mark === EMPTY || level.tilesets[mark]) return;
    const [cell, file] = [this.#cell, parts.brushes.find((brush) => brush.mark === mark)?.sprite];
    const sprite = this.#image(file);
    if (sprite) {
      const [width, height] = [(sprite.naturalWidth * cell) / SHEET.tile, (sprite.naturalHeight * cell) / SHEET.tile];
      pen.drawImage(sprite, (column + 0.5) * cell - width / 2, parts.view === "side" ? (row + 1) * cell - height : (row + 0.5) * cell - height / 2, width, height);
    } else if (!file) {
      Object.assign(pen, { fillStyle: "#12101fcc" }).fillRect(column * cell + 3, row * cell + 3, cell - 5, cell - 5);
      Object.assign(pen, { fillStyle: "#fff", font: `500 ${cell * 0.55}px Fredoka, sans-serif`, textAlign: "center", textBaseline: "middle" }).fillText(mark, (column + 0.5) * cell, (row + 0.55) * cell);
    }
  }
}
