import type { Pen, Point, SpriteKey } from "@kit/core";

const [OUTLINE, FLANK, SKIN, SPOTS] = ["#17401f", "#6fc93f", "#a5ec4f", "#3fa545"];

/** `spine` runs from head to tail. Where it leaps, it has gone round the edge of the board. */
export function drawBody(pen: Pen, spine: readonly Point[], size: number): void {
  const widthAt = (index: number): number => size * Math.min(0.74, 0.36 + (spine.length - index) * 0.045);
  for (const [color, rim] of [[OUTLINE, 6], [FLANK, 0], [SKIN, -size * 0.2]] as const) {
    spine.forEach((point, index) => {
      const next = spine[index + 1] ?? point;
      const lineWidth = widthAt(index) + rim;
      pen.circle(point.x, point.y, lineWidth / 2, { fill: color });
      const gap = Math.hypot(next.x - point.x, next.y - point.y);
      if (gap > 0 && gap < size * 1.5) pen.path([point, next], { stroke: color, lineWidth });
    });
  }
  spine.forEach(({ x, y }, index) => index > 0 && index % 2 === 0 && pen.circle(x, y, widthAt(index) * 0.2, { fill: SPOTS }));
}

/** A snake's own picture is coiled up, so it gets a face. Any other creature leads the body. */
export function drawHead(pen: Pen, sprite: SpriteKey, { x, y }: Point, angle: number, size: number): void {
  if (!sprite.endsWith("snake")) return pen.sprite(sprite, x, y, { height: size * 1.2, flipX: Math.cos(angle) < -0.5 });
  const at = (reach: number, turn: number): Point => ({ x: x + Math.cos(angle + turn) * reach * size, y: y + Math.sin(angle + turn) * reach * size });
  pen.path([at(0.3, 0), at(0.58, 0), at(0.68, 0.14), at(0.58, 0), at(0.68, -0.14)], { stroke: "#ff5470" });
  pen.circle(x, y, size * 0.45, { fill: SKIN, stroke: OUTLINE });
  for (const side of [-1, 1]) {
    const [eye, pupil] = [at(0.25, side), at(0.28, side * 0.8)];
    pen.circle(eye.x, eye.y, size * 0.16, { fill: "#ffffff", stroke: OUTLINE, lineWidth: 2 });
    pen.circle(pupil.x, pupil.y, size * 0.08, { fill: OUTLINE });
  }
}
