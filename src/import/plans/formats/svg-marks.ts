// What an SVG file paints, in order and in the coordinates of its page.
import { applyToPoint, compose, identity, scale, translate, type Matrix } from 'transformation-matrix';
import { boundsOf, boxesTouch, centreOf, contains } from '../../../engine/core/geometry/region.ts';
import type { Box, Point, Region } from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { refuseAt, type XmlElement } from '../../../text/xml.ts';
import { counted, type Brief } from '../brief.ts';
import type { Label } from '../drawing.ts';
import { MOST_POINTS, type PlanFile } from '../plan-file.ts';
import { isNameless, tidyName } from '../roles.ts';
import { cornersIn, rectangle } from '../shapes.ts';
import { CONTAINERS, descendants, SvgDocument } from './svg-document.ts';
import { cropped, windowOf, type Ink } from './svg-ink.ts';
import { diagonalOf, leastPointsIn, lengthOf, linesOf, numbersIn } from './svg-paths.ts';
import type { Style } from './svg-sheets.ts';
import { paintOf, styleOf } from './svg-style.ts';
import { transformOf, viewportOf } from './svg-transforms.ts';

/** A shape or a group, as it is drawn once. */
export interface Group {
  /** What its author called it, if anything. */
  name: string;
  /** All that it goes by, with its classes. */
  names: string[];
  /** It stands for a device in a home's dashboard, with an id such as `light.garage`, or a label that refers to an id. */
  isDevice: boolean;
}

export interface Mark extends Ink {
  /** Outermost first, and ending with the shape itself. */
  groups: Group[];
}

export interface Picture {
  marks: Mark[];
  labels: (Label & { groups: Group[] })[];
  /** The value of y at the bottom of the page. */
  bottom: number;
  /** Metres of paper in one unit, if the page has a real size. */
  paper?: number;
  /** The area of an embedded picture that fills much of the page, or 0. */
  backdrop: number;
}

function groupOf(element: XmlElement): Group {
  const { attributes: given, children } = element;
  const id = (given.id ?? '').replace(/_x([\da-f]{2})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  const title = children.find((child) => child.name === 'title')?.text;
  const written = [title, given['inkscape:label'], given['data-name'], given['aria-label'], given['serif:id'], id];
  const names = written.flatMap((name) => (name ? tidyName(name) : []));
  const name = names.find((each) => !isNameless(each)) ?? '';
  const device = (/^[#\s]*[a-z_]+\.([a-z_][\w.-]*)$/.exec(name) ?? /^#\s*(?:g_)?([a-z]\w*)$/.exec(name))?.[1];
  return {
    name: device?.replaceAll('_', ' ') ?? name,
    names: [...names, ...(given.class?.split(/\s+/) ?? [])],
    isDevice: Boolean(device),
  };
}

const sizeIn = ({ a, b, c, d }: Matrix): number => Math.sqrt(Math.abs(a * d - b * c));

function labelOf(element: XmlElement, style: Style, matrix: Matrix): Label {
  const pieces = descendants(element).filter((piece) => !['title', 'desc'].includes(piece.name) && piece.text.trim());
  const text = tidyName(pieces.map((piece) => piece.text).join(' '));
  const [x, y] = ['x', 'y'].map((key) => numbersIn(pieces[0]?.attributes[key] ?? element.attributes[key])[0] ?? 0);
  const height = lengthOf(style['font-size'], 16) || 16;
  const anchor = { middle: 0, end: -0.5 }[style['text-anchor'] ?? ''] ?? 0.5;
  const middle = { x: x + anchor * 0.5 * height * tidyName(pieces[0]?.text ?? '').length, y: y - 0.3 * height };
  return { text, at: applyToPoint(matrix, middle), height: height * sizeIn(matrix) };
}

/** The words of a text that Inkscape has turned into outlines. */
const letteringOf = ({ attributes: { id = '', style = '', 'aria-label': words } }: XmlElement): string | undefined =>
  /^(text|flowRoot)/.test(id) || style.includes('font-size') ? words : undefined;

function readable<T>(element: XmlElement, what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return refuseAt(element.position, `the ${what} of this <${element.name}> cannot be read`);
  }
}

function dashesOf(style: Style, width: number, page: Point): Ink['dashes'] {
  const inWidths = (length?: string): number => lengthOf(length, diagonalOf(page)) / width;
  const pattern = (style['stroke-dasharray'] ?? '').split(/[\s,]+/).map(inWidths);
  if (pattern.some((length) => length < 0) || !pattern.some((length) => length > 0 && length < Infinity)) return;
  return { pattern: [...pattern, ...pattern], offset: inWidths(style['stroke-dashoffset']) };
}

/** What an element takes from those round it. */
interface Setting {
  matrix: Matrix;
  style: Style;
  groups: Group[];
  /** The size that shares are of. */
  page: Point;
}

const boxOf = ({ x, y }: Point): Box => ({ minX: 0, minY: 0, maxX: x, maxY: y });
const placed = (region: Region, matrix: Matrix): Ink['lines'] =>
  region.map((line) => line.map((point) => applyToPoint(matrix, point)));

const areaOfImage = ({ attributes: { width, height } }: XmlElement, { matrix, page }: Setting): number =>
  lengthOf(width, page.x) * lengthOf(height, page.y) * sizeIn(matrix) * sizeIn(matrix);

class Painter {
  readonly marks: Mark[] = [];
  readonly labels: Picture['labels'] = [];
  /** The area of each embedded picture. */
  readonly images: number[] = [];
  private points = 0;

  /** `pixel` is the length of one on the screen, in the page's units. */
  constructor(
    private readonly svg: SvgDocument,
    private readonly pixel: number,
    private readonly brief: Brief,
  ) {}

  private spend(points: number, { position }: XmlElement): void {
    if ((this.points += points) > MOST_POINTS) refuseAt(position, `the picture has over ${MOST_POINTS} points`);
  }

  /** Gives the marks that `paint` makes, and leaves them out of the picture. */
  private aside(paint: () => void): Mark[] {
    const [marked, labelled] = [this.marks.length, this.labels.length];
    paint();
    this.labels.length = labelled;
    return this.marks.splice(marked);
  }

  private within(window: Region, element: XmlElement, paint: () => void): void {
    const [marked, labelled] = [this.marks.length, this.labels.length];
    paint();
    for (const mark of this.marks.splice(marked)) {
      this.spend((cornersIn(mark.lines) * cornersIn(window)) / 100, element);
      this.marks.push(...cropped(mark, window));
    }
    for (const label of this.labels.splice(labelled))
      if (contains(window, label.at.x, label.at.y)) this.labels.push(label);
  }

  draw(element: XmlElement, outer: Setting, user?: XmlElement): void {
    const style = styleOf(this.svg.declaredFor(element), outer.style);
    const groups = [...outer.groups, groupOf(element)];
    if (style.display === 'none' && !this.brief.roleOf(...groups.at(-1)!.names)) return;
    if (groups.length > 4 * LIMITS.nesting) refuseAt(element.position, 'this clips itself, or nests too deeply');
    this.spend(1, element);
    const paintAt = (matrix: Matrix): void => this.paint(element, { ...outer, matrix, style, groups }, user);
    const ownBox = (): Box => boundsOf(this.aside(() => paintAt(identity())).flatMap(({ lines }) => lines));
    const box = style.transform && /^(fill|stroke)-box/.test(style['transform-box'] ?? '') ? ownBox() : undefined;
    const own = readable(element, 'transform', () => transformOf(style, box ?? boxOf(outer.page)));
    const matrix = compose(outer.matrix, own);
    let paint = (): void => paintAt(matrix);
    for (const clip of [style['clip-path'], style.mask].flatMap((url) => this.svg.named(url) ?? [])) {
      const isRelative = (clip.attributes.clippathunits ?? clip.attributes.maskcontentunits) === 'objectBoundingBox';
      const { minX, minY, maxX, maxY } = isRelative ? ownBox() : boxOf({ x: 1, y: 1 });
      const { x, y } = element.name === 'use' ? element.attributes : { x: '0', y: '0' };
      const corner = isRelative ? translate(minX, minY) : translate(lengthOf(x), lengthOf(y));
      const space = compose(matrix, corner, scale(maxX - minX, maxY - minY));
      const [window, inner] = [this.windowIn(clip, { ...outer, matrix: space, groups }), paint];
      if (window) paint = () => this.within(window, element, inner);
    }
    paint();
  }

  /** Undefined for a mask that is a picture, whose outline is not known. */
  private windowIn(clip: XmlElement, outer: Setting): Region | undefined {
    const style = styleOf(this.svg.declaredFor(clip), {});
    const own = readable(clip, 'transform', () => transformOf(style, boxOf(outer.page)));
    const [setting, images] = [{ ...outer, style, matrix: compose(outer.matrix, own) }, this.images.length];
    const shapes = this.aside(() => this.svg.contentsOf(clip).forEach((shape) => this.draw(shape, setting)));
    const isPicture = this.images.splice(images).length > 0;
    return isPicture ? undefined : windowOf(shapes, clip.name === 'mask' && style['mask-type'] !== 'alpha');
  }

  private paint(element: XmlElement, setting: Setting, user?: XmlElement): void {
    const [{ name: tag, children }, { style, matrix, groups }] = [element, setting];
    const [marked, lettering] = [this.marks.length, tag === 'text' ? undefined : letteringOf(element)];
    if (tag === 'use' || CONTAINERS.has(tag)) this.paintContents(element, setting, user);
    else if (style.visibility === 'hidden' || style.visibility === 'collapse') return;
    else if (tag === 'image') this.images.push(areaOfImage(element, setting));
    else if (tag === 'text') {
      const lettered = children[0] ? styleOf(this.svg.declaredFor(children[0]), style) : style;
      this.labels.push({ ...labelOf(element, lettered, matrix), groups });
    } else this.paintShape(element, setting);
    if (lettering && this.marks.length > marked) {
      const box = boundsOf(this.marks.splice(marked).flatMap(({ lines }) => lines));
      const height = Math.min(box.maxX - box.minX, box.maxY - box.minY);
      this.labels.push({ text: lettering, at: centreOf(box), height, groups: groups.slice(0, -1) });
    }
  }

  private paintContents(element: XmlElement, setting: Setting, user?: XmlElement): void {
    const [{ name: tag, attributes }, { page, style }] = [element, setting];
    const drawAll = (inner: Partial<Setting>): void => {
      for (const each of this.svg.contentsOf(element))
        this.draw(each, { ...setting, ...inner }, tag === 'use' ? element : undefined);
    };
    if (!['use', 'svg', 'symbol'].includes(tag)) return drawAll({});
    const matrix = compose(setting.matrix, translate(lengthOf(attributes.x, page.x), lengthOf(attributes.y, page.y)));
    if (tag === 'use') return drawAll({ matrix });
    const { width = '100%', height = '100%' } = { ...attributes, ...user?.attributes };
    const size = { x: lengthOf(width, page.x), y: lengthOf(height, page.y) };
    const view = viewportOf(attributes, size);
    const paint = (): void => drawAll({ matrix: compose(matrix, view.matrix), page: view.page });
    if (/visible|auto/.test(style.overflow ?? '') || !(page.x > 0)) paint();
    else this.within(placed([rectangle(boxOf(size))], matrix), element, paint);
  }

  private paintShape(element: XmlElement, { style, matrix, groups, page }: Setting): void {
    const least = leastPointsIn(element.attributes.d ?? element.attributes.points);
    this.spend(least, element);
    const lines = readable(element, 'path', () => linesOf(element, page)) ?? [];
    this.spend(cornersIn(lines) - least, element);
    if (lines.length === 0 || sizeIn(matrix) === 0) return;
    const pen = lengthOf(style['stroke-width'] ?? '1', diagonalOf(page));
    this.marks.push({
      lines: placed(lines, matrix),
      fill: element.name === 'line' ? undefined : paintOf(style, 'fill', this.svg.stopsOf),
      stroke: pen > 0 ? paintOf(style, 'stroke', this.svg.stopsOf) : undefined,
      width: pen * (style['vector-effect'] === 'non-scaling-stroke' ? this.pixel : sizeIn(matrix)),
      cap: /round|square/.test(style['stroke-linecap'] ?? '') ? 'square' : 'butt',
      dashes: dashesOf(style, pen, page),
      isEvenOdd: (style['fill-rule'] ?? style['clip-rule']) === 'evenodd',
      groups,
    });
  }
}

/** Without what was left lying beside the page. A drawing that runs over the page's edge is kept whole. */
function onPage(marks: Mark[], page: Box, brief: Brief): Mark[] {
  const touching = (box: Box): Mark[] => marks.filter(({ lines }) => boxesTouch(boundsOf(lines), box));
  const shown = touching(page);
  if (shown.length === marks.length || shown.length === 0) return marks;
  const kept = touching(boundsOf(shown.flatMap(({ lines }) => lines)));
  if (kept.length < marks.length) brief.note('ignored', `${counted(marks.length - kept.length, 'shape')} off the page`);
  return kept;
}

export function pictureOf(file: PlanFile, brief: Brief): Picture {
  const svg = new SvgDocument(file);
  const { attributes } = svg.root;
  const [wide, tall] = [lengthOf(attributes.width), lengthOf(attributes.height)];
  const [left = 0, top = 0, width = wide, height = tall] = numbersIn(attributes.viewbox);
  const size = { x: wide || (tall * width) / height, y: tall || (wide * height) / width };
  const pixel = size.x > 0 ? 1 / sizeIn(viewportOf(attributes, size).matrix) : 1;
  const isOnPaper = /(mm|cm|in|pt|pc)\s*$/i.test(attributes.width ?? attributes.height ?? '');

  const painter = new Painter(svg, pixel, brief);
  const style = styleOf(svg.declaredFor(svg.root), {});
  for (const child of svg.contentsOf(svg.root))
    painter.draw(child, { matrix: identity(), style, groups: [], page: { x: width, y: height } });
  const { marks, labels, images } = painter;
  if (marks.length === 0)
    file.refuse(
      images.length > 0 ? 'this SVG holds only a picture: import that as a PNG' : 'nothing is drawn in this SVG',
    );
  if (images.length > 0) brief.note('ignored', counted(images.length, 'embedded picture'));
  const page = { minX: left, minY: top, maxX: left + width, maxY: top + height };
  return {
    marks: width > 0 && height > 0 ? onPage(marks, page, brief) : marks,
    labels,
    bottom: page.maxY,
    backdrop: Math.min(width * height, images.find((area) => area > 0.4 * width * height) ?? 0) || 0,
    paper: isOnPaper ? 0.0254 / 96 / pixel : undefined,
  };
}
