// The hierarchy as an SVG tree that grows to the right, with a row for each leaf.
import { extname } from 'node:path';
import type { HierarchyNode } from '../lexicon/words/hierarchy.ts';
import { installedWordNet } from '../lexicon/words/installed-wordnet.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { html, type Markup } from '../report/markup.ts';
import { LIGHT } from '../render/palette.ts';
import { UsageError } from './usage-error.ts';
import { writeSealed } from './sealed-files.ts';

/** In pixels. The font is monospaced, so that the widths of labels are known. */
const LINES = '#aab1bb';
const [LETTER, ROW, BOX, PADDING, GAP, MARGIN] = [7.3, 28, 20, 8, 32, 20];

interface Box extends HierarchyNode {
  label: string;
  x: number;
  y: number;
  width: number;
}

function layOut(nodes: HierarchyNode[], labels: Map<string, string>): Map<string | null, Box> {
  const children = new Map<string | null, HierarchyNode[]>();
  for (const node of nodes) addTo(children, node.parent, node);
  const boxes = new Map<string | null, Box>();
  let rows = 0;
  function place(node: HierarchyNode, x: number): number {
    const [label, below] = [labels.get(node.synset) ?? '', children.get(node.synset)];
    const width = Math.ceil(LETTER * (node.synset.length + (label ? label.length + 1 : 0)) + 2 * PADDING);
    const ys = below?.map((child) => place(child, x + width + GAP)) ?? [MARGIN + ROW * (rows++ + 0.5)];
    const y = (ys[0] + ys[ys.length - 1]) / 2;
    boxes.set(node.synset, { ...node, label, x, y, width });
    return y;
  }
  for (const root of children.get(null) ?? []) place(root, MARGIN);
  return boxes;
}

function drawn({ synset, label, x, y, width }: Box, parent?: Box): Markup {
  const [fill, stroke] = label ? ['#e8f0fc', LIGHT.accent] : [LIGHT.page, LINES];
  const from = parent && `M${parent.x + parent.width} ${parent.y}h${GAP / 2}V${y}H${x}`;
  // prettier-ignore
  return html`<g><title>${installedWordNet().synset(synset)!.gloss}</title>
    ${from && html`<path d="${from}" fill="none" stroke="${LINES}"/>`}
    <rect x="${x}" y="${y - BOX / 2}" width="${width}" height="${BOX}" rx="5" fill="${fill}" stroke="${stroke}"/>
    <text x="${x + PADDING}" y="${y + 4}" fill="${LIGHT.muted}">${synset} <tspan fill="${LIGHT.ink}" font-weight="bold">${label}</tspan></text></g>`;
}

function svgOf(boxes: Map<string | null, Box>): string {
  const all = [...boxes.values()];
  const width = MARGIN + all.reduce((most, box) => Math.max(most, box.x + box.width), 0);
  const height = MARGIN + all.reduce((most, box) => Math.max(most, box.y + ROW / 2), 0);
  // prettier-ignore
  return html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"
    font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12">
    <rect width="100%" height="100%" fill="${LIGHT.card}"/>${all.map((box) => drawn(box, boxes.get(box.parent)))}</svg>`.source;
}

export function drawHierarchy(file: string, nodes: HierarchyNode[], labels: Map<string, string>, force = false): void {
  if (extname(file).toLowerCase() !== '.svg')
    throw new UsageError(`--draw needs a file that ends in .svg, not "${file}"`);
  writeSealed(new Map([[file, Buffer.from(svgOf(layOut(nodes, labels)))]]), force);
}
