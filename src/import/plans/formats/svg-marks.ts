// What an SVG file paints, in order and in the coordinates of its page.
import { applyToPoint, compose, fromDefinition, fromTransformAttribute, identity } from 'transformation-matrix';
import { scale, translate, type Matrix } from 'transformation-matrix';
import { boundsOf, centreOf, type Point } from '../../../engine/core/geometry/region.ts';
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { MOST_ELEMENTS, readXml, refuseAt, type XmlElement } from '../../../text/xml.ts';
import { counted, type Brief } from '../brief.ts';
import type { Label } from '../labels.ts';
import { MOST_POINTS, type PlanFile } from '../plan-file.ts';
import { isNameless, tidyName } from '../roles.ts';
import { cornersIn, type Line } from '../shapes.ts';
import { leastPointsIn, lengthOf, linesOf, numbersIn } from './svg-paths.ts';
import { paintOf, StyleSheet, type Paint, type Style } from './svg-style.ts';

/** A shape or a group, as it is drawn once. */
export interface Group {
  /** What its author called it, if anything. */
  name: string;
  /** All that it goes by, with its classes. */
  names: string[];
  /** It stands for a device in a home's dashboard, with an id such as `light.garage`. */
  isDevice: boolean;
}

export interface Mark {
  lines: Line[];
  fill?: Paint;
  stroke?: Paint;
  width: number;
  isEvenOdd: boolean;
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
}

const CONTAINERS = new Set(['svg', 'g', 'a', 'switch', 'symbol']);

const tagOf = ({ name }: XmlElement): string => name.replace(/^svg:/, '');
const descendants = (element: XmlElement): XmlElement[] => [element, ...element.children.flatMap(descendants)];

function groupOf(element: XmlElement): Group {
  const { attributes: given, children } = element;
  const id = (given.id ?? '').replace(/_x([\da-f]{2})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  const title = children.find((child) => tagOf(child) === 'title')?.text;
  const written = [title, given['inkscape:label'], given['data-name'], given['aria-label'], given['serif:id'], id];
  const names = written.flatMap((name) => (name ? tidyName(name) : []));
  const name = names.find((each) => !isNameless(each)) ?? '';
  const device = /^[a-z_]+\.([a-z_][\w.]*)$/.exec(name)?.[1];
  return {
    name: device?.replaceAll('_', ' ') ?? name,
    names: [...names, ...(given.class?.split(/\s+/) ?? [])],
    isDevice: Boolean(device),
  };
}

/** From the box that a nested picture shows to the place where it is shown. */
function viewportOf({ attributes }: XmlElement, size: Record<string, string>, page: Point): Matrix {
  const [left, top, width, height] = numbersIn(attributes.viewbox);
  if (!(width > 0 && height > 0)) return identity();
  const [across, down] = [lengthOf(size.width ?? '100%', page.x), lengthOf(size.height ?? '100%', page.y)];
  const fit = Math.min(across / width, down / height);
  const [wide, tall] = attributes.preserveaspectratio === 'none' ? [across / width, down / height] : [fit, fit];
  return compose(
    translate((across - wide * width) / 2, (down - tall * height) / 2),
    scale(wide, tall),
    translate(-left, -top),
  );
}

const sizeIn = ({ a, b, c, d }: Matrix): number => Math.sqrt(Math.abs(a * d - b * c));

function labelOf(element: XmlElement, style: Style, matrix: Matrix): Label {
  const pieces = descendants(element).filter((piece) => tagOf(piece) !== 'title' && piece.text.trim());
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
    // The parser of transforms has a class of its own by this name.
    if ((error as Error).name !== 'SyntaxError') throw error;
    return refuseAt(element.position, `the ${what} of this <${element.name}> cannot be read`);
  }
}

/** Gives what each element draws: its children, or what it uses. Refuses a picture that would be vast once written out. */
function contentsIn(root: XmlElement, all: XmlElement[]): (element: XmlElement) => XmlElement[] {
  const byId = new Map(all.map((element) => [element.attributes.id, element]));
  function contentsOf(element: XmlElement): XmlElement[] {
    const [tag, { attributes, children }] = [tagOf(element), element];
    if (tag !== 'use') return CONTAINERS.has(tag) ? children.filter((child) => tagOf(child) !== 'symbol') : [];
    const used = byId.get((attributes.href ?? attributes['xlink:href'] ?? '').replace(/^#/, ''));
    return used ? [used] : [];
  }
  const counts = new Map<XmlElement, number>();
  function countOf(element: XmlElement, depth: number): number {
    if (depth > 2 * LIMITS.nesting) refuseAt(element.position, 'this is used within itself, or nests too deeply');
    const count =
      counts.get(element) ?? contentsOf(element).reduce((total, inner) => total + countOf(inner, depth + 1), 1);
    if (count > MOST_ELEMENTS)
      refuseAt(element.position, `this has over ${MOST_ELEMENTS} elements once each <use> is written out`);
    counts.set(element, count);
    return count;
  }
  countOf(root, 0);
  return contentsOf;
}

export function pictureOf(file: PlanFile, brief: Brief): Picture {
  const [root] = readXml(file.text().trimStart(), file.name).children;
  if (tagOf(root) !== 'svg') refuseAt(root.position, `expected <svg>, not <${root.name}>`);
  const all = descendants(root);
  const contentsOf = contentsIn(root, all);
  const sheet = new StyleSheet(all.flatMap((element) => (tagOf(element) === 'style' ? element.text : [])).join('\n'));
  const { width: wide, height: tall, viewbox } = root.attributes;
  const [, top = 0, width = lengthOf(wide), height = lengthOf(tall)] = numbersIn(viewbox);
  const page = { x: width, y: height };
  const paper = /(mm|cm|in|pt)$/.test(wide ?? '') ? (lengthOf(wide) * 0.0254) / 96 / width : undefined;
  const picture: Picture = { marks: [], labels: [], bottom: top + height, paper };
  let [points, images] = [0, 0];
  const requireRoom = (more: number, { position }: XmlElement): void => {
    if (points + more > MOST_POINTS) refuseAt(position, `the picture has over ${MOST_POINTS} points`);
  };

  function draw(element: XmlElement, outer: Matrix, inherited: Style, above: Group[], user?: XmlElement): void {
    const [tag, { attributes }] = [tagOf(element), element];
    const style = sheet.styleOf(element, inherited);
    const groups = [...above, groupOf(element)];
    if (style.display === 'none' && !brief.roleOf(...groups.at(-1)!.names)) return;
    const transform = attributes.transform?.trim().replace(/^none$/, '');
    let matrix = transform
      ? readable(element, 'transform', () => compose(outer, ...fromDefinition(fromTransformAttribute(transform))))
      : outer;
    if (tag === 'use' || tag === 'svg')
      matrix = compose(matrix, translate(lengthOf(attributes.x, width), lengthOf(attributes.y, height)));
    if (tag === 'svg' || tag === 'symbol')
      matrix = compose(matrix, viewportOf(element, { ...attributes, ...user?.attributes }, page));
    const [marked, lettering] = [picture.marks.length, tag === 'text' ? undefined : letteringOf(element)];
    if (tag === 'use' || CONTAINERS.has(tag)) {
      for (const inner of contentsOf(element)) draw(inner, matrix, style, groups, tag === 'use' ? element : undefined);
    } else if (style.visibility === 'hidden') return;
    else if (tag === 'image') images++;
    else if (tag === 'text') {
      const [span] = element.children;
      picture.labels.push({ ...labelOf(element, span ? sheet.styleOf(span, style) : style, matrix), groups });
    } else {
      requireRoom(leastPointsIn(attributes.d ?? attributes.points), element);
      const lines = readable(element, 'path', () => linesOf({ ...element, name: tag }, page));
      if (!lines?.length) return;
      requireRoom(cornersIn(lines), element);
      points += cornersIn(lines);
      const pen = lengthOf(style['stroke-width'] ?? '1', width) * sizeIn(matrix);
      picture.marks.push({
        lines: lines.map((line) => line.map((point) => applyToPoint(matrix, point))),
        fill: tag === 'line' ? undefined : paintOf(style, 'fill'),
        stroke: pen > 0 ? paintOf(style, 'stroke') : undefined,
        width: pen,
        isEvenOdd: style['fill-rule'] === 'evenodd',
        groups,
      });
    }
    if (lettering && picture.marks.length > marked) {
      const box = boundsOf(picture.marks.splice(marked).flatMap(({ lines }) => lines));
      const height = Math.min(box.maxX - box.minX, box.maxY - box.minY);
      picture.labels.push({ text: lettering, at: centreOf(box), height, groups: above });
    }
  }

  for (const child of contentsOf(root)) draw(child, identity(), sheet.styleOf(root, {}), []);
  if (picture.marks.length === 0)
    file.refuse(images > 0 ? 'this SVG holds only a picture: import that as a PNG' : 'nothing is drawn in this SVG');
  if (images > 0) brief.note('ignored', counted(images, 'embedded picture'));
  return picture;
}
