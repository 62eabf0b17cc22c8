// A picture annotated with what was seen in it.
import { createCanvas, type Image } from '@napi-rs/canvas';
import { FONT } from '../render/palette.ts';
import type { Perception } from '../vision/see.ts';
import type { Pixel } from '../vision/shapes/lines.ts';

/** A small picture is enlarged to about this many pixels, so that the labels fit. */
const ROOMY = 900;
/** Room round the picture, for the virtual lines of what its edge cuts. */
const MARGIN = 48;
const [INK, HALO, SHARED, VIRTUAL, BEYOND] = ['#fff', '#000c', '#4df', '#ff4', '#555'];

/** As PNG. Every mark has a dark halo, so that it shows on any colour. */
export function annotate(image: Image, { shapes, lines, junctions, things }: Perception): Buffer {
  const longest = Math.max(image.width, image.height);
  const zoom = Math.max(Math.floor(ROOMY / longest), 1);
  const unit = Math.max(longest / ROOMY, 1);
  const [width, height, margin] = [zoom * image.width, zoom * image.height, Math.round(MARGIN * unit)];
  const canvas = createCanvas(width + 2 * margin, height + 2 * margin);
  const context = canvas.getContext('2d');
  Object.assign(context, { fillStyle: BEYOND }).fillRect(0, 0, canvas.width, canvas.height);
  context.translate(margin, margin);
  Object.assign(context, {
    imageSmoothingEnabled: false,
    lineJoin: 'round',
    textAlign: 'center',
    textBaseline: 'middle',
  });
  context.font = `${14 * unit}px ${FONT}`;
  context.drawImage(image, 0, 0, width, height);

  const stroke = (paths: Pixel[][], color: string, width = 1.5): void => {
    context.beginPath();
    for (const path of paths) path.forEach(([x, y], i) => context[i === 0 ? 'moveTo' : 'lineTo'](zoom * x, zoom * y));
    Object.assign(context, { strokeStyle: HALO, lineWidth: (width + 2) * unit }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: width * unit }).stroke();
  };
  const taken: { x: number; y: number; half: number }[] = [];
  const label = (text: string, at: Pixel, color: string): void => {
    const [half, row] = [context.measureText(text).width / 2 + 3 * unit, 18 * unit];
    const x = Math.min(Math.max(zoom * at[0], half - margin), width + margin - half);
    let y = Math.min(Math.max(zoom * at[1], row / 2 - margin), height + margin - row / 2);
    while (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < row))
      y += row / 2;
    taken.push({ x, y, half });
    Object.assign(context, { fillStyle: HALO }).fillRect(x - half, y - row / 2, 2 * half, row);
    Object.assign(context, { fillStyle: color }).fillText(text, x, y);
  };

  for (const uses of [1, 2])
    stroke(
      lines.filter((line) => line.uses === uses).map(({ from, to }) => [from, to]),
      uses === 1 ? INK : SHARED,
    );
  context.setLineDash([6 * unit, 5 * unit]);
  stroke(
    shapes.flatMap(({ virtualLines }) => virtualLines),
    VIRTUAL,
  );
  context.setLineDash([]);
  context.lineCap = 'round';
  stroke(
    junctions.map((junction) => [junction, junction]),
    SHARED,
    6,
  );
  for (const { id, color, type, center, inferred } of shapes)
    label(`${id} ${color} ${type}${inferred ? ', inferred' : ''}`, center, inferred ? VIRTUAL : INK);
  for (const { kind, center, size } of things)
    label(kind, [center[0], center[1] - size / 2 - (12 * unit) / zoom], SHARED);
  return canvas.toBuffer('image/png');
}
