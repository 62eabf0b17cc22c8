// Our figures beside the experiments', as SVG files that stand alone.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { JULICH_CORRIDOR, OPENING_FLOWS, SINGLE_FILE, SPECIFIC_FLOWS, weidmann } from './experiments.js';

const { document } = parseHTML('<!doctype html><html></html>');
const [BLUE, ORANGE, INK, GREY] = ['#1f6fd0', '#d9640a', '#222', '#aaa'];

/** `key` lists [text, colour] along the top. */
function svg(ariaLabel, key, { marks, ...options }) {
  const legend = key.map(([text, fill], i) =>
    Plot.text([text], {
      frameAnchor: 'top-left',
      dx: 8 * key.slice(0, i).reduce((letters, [earlier]) => letters + earlier.length + 1, 0),
      dy: -30,
      fill,
    }),
  );
  const margins = { marginTop: 42, marginBottom: 44, marginLeft: 56, marginRight: 24 };
  const plot = Plot.plot({
    document,
    ariaLabel,
    width: 720,
    height: 420,
    style: { fontSize: '13px', background: 'white', color: INK },
    ...margins,
    ...options,
    marks: [...marks, ...legend],
  });
  plot.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return `${plot.outerHTML.replace(/(\.\d{2})\d+/g, '$1')}\n`;
}

const axis = (label, most) => ({ label, domain: [0, most], grid: true, labelArrow: false, labelAnchor: 'center' });
const measured = (data, channels) => Plot.dot(data, { ...channels, symbol: 'times', stroke: INK, r: 5 });
const simulated = (data, x, y, stroke = BLUE) => Plot.dot(data, { x, y, stroke, r: 4 });

function openings(points) {
  const [y1, y2] = SPECIFIC_FLOWS.map((flow) => (width) => flow * width);
  const key = [
    ['○ Throngway, each seed', BLUE],
    ['× Experiments', INK],
    ['■ 1.85 to 2.3 a metre and second', '#777'],
  ];
  return svg('Flow against the width of an opening', key, {
    x: axis('width, m', 5.2),
    y: axis('people a second', 12),
    marks: [
      Plot.areaY([0.4, 5], { x: (width) => width, y1, y2, fill: GREY, fillOpacity: 0.35 }),
      simulated(points, 'width', 'flow'),
      measured(OPENING_FLOWS, { x: 'width', y: 'flow' }),
    ],
  });
}

function corridors(fed, filled) {
  const curve = Array.from({ length: 54 }, (_, i) => (i + 1) / 10).map((density) => [density, weidmann(density)]);
  const key = [
    ['○ Throngway, fed corridor', BLUE],
    ['○ Throngway, set density', ORANGE],
    ['× Jülich runs', INK],
    ['— Weidmann', '#777'],
  ];
  return svg('Speed against density in a corridor', key, {
    x: axis('people a m²', 6.2),
    y: axis('speed, m/s', 1.5),
    marks: [
      Plot.line(curve, { stroke: GREY, strokeWidth: 2 }),
      simulated(fed, 'density', 'speed'),
      simulated(filled, 'density', 'speed', ORANGE),
      measured(JULICH_CORRIDOR),
    ],
  });
}

function singleFile(points) {
  const key = [
    ['○ Throngway, each seed', BLUE],
    ['— Median of experiments', INK],
    ['■ 10th to 90th percentile', '#777'],
  ];
  return svg('Speed against density in single file', key, {
    x: axis('people a metre', 2.4),
    y: axis('speed, m/s', 1.5),
    marks: [
      Plot.areaY(SINGLE_FILE, { x: 'density', y1: 'low', y2: 'high', fill: GREY, fillOpacity: 0.35 }),
      Plot.line(SINGLE_FILE, { x: 'density', y: 'median', stroke: INK }),
      simulated(points, 'density', 'speed'),
    ],
  });
}

/** To scale: 19 pixels a metre. */
function lanes(people) {
  const fill = ({ crowd }) => (crowd === 'eastbound' ? BLUE : ORANGE);
  return svg(
    'People in the two-way corridor at one moment',
    [
      ['● Walking right', BLUE],
      ['● Walking left', ORANGE],
    ],
    {
      height: 162,
      x: { ...axis('m', 34), grid: false },
      y: { ...axis('m', 4), grid: false, ticks: 2 },
      color: { type: 'identity' },
      marks: [Plot.ruleY([0, 4]), Plot.dot(people, { x: 'x', y: 'y', fill, r: 3 })],
    },
  );
}

/** By the name of the picture. */
export function plotsOf(rows) {
  const bySeed = (name) => rows.filter(({ scene }) => scene.name === name).map(({ points }) => points);
  const all = (name) => bySeed(name).flat(2);
  return {
    openings: openings(all('openings')),
    corridor: corridors(all('corridor'), all('rimea-4')),
    'single-file': singleFile(all('rimea-16')),
    lanes: lanes(bySeed('two-way').flatMap(([first]) => first)),
  };
}
