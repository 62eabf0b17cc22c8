// A crowd on a bare 2D canvas, with nothing but the engine.
import { Activity, createSimulation } from 'throngway';

const simulation = await createSimulation({
  world: {
    walkable: { rect: [0, 0, 32, 16] },
    obstacles: [{ circle: [11, 8, 0.6] }, { circle: [21, 8, 0.6] }],
    kinds: {
      kiosk: { services: { 'buy coffee': { takes: '8 s', slots: 2, effects: ['thirst = 0'] } } },
      bench: { services: { sit: { takes: '30 s', slots: 3, effects: ['tiredness = 0'] } } },
    },
    objects: [
      { name: 'kiosk', kind: 'kiosk', shape: { rect: [14, 14.8, 4, 1.2] }, facing: 'south' },
      { name: 'bench', kind: 'bench', shape: { rect: [15, 0, 2.4, 0.6] }, facing: 'north' },
      { name: 'trains', kind: 'exit', shape: { rect: [30.5, 5, 1.5, 6] } },
    ],
  },
  crowds: [
    {
      name: 'travellers',
      profile: {
        extends: 'walkers',
        traits: { thirst: { uniform: [0, 1] }, tiredness: { uniform: [0, 1] } },
        ambitions: {
          drink: { want: 'thirst < 0.8', urgency: 3 },
          rest: { want: 'tiredness < 0.92', urgency: 2 },
        },
      },
      socket: { cap: 80, spawn: { area: { rect: [0.5, 3, 1, 10] }, rate: '70/min', arrivals: 'poisson' } },
    },
  ],
});

const COLOURS = { [Activity.walking]: '#2b7bd0', [Activity.queuing]: '#eda014', [Activity.using]: '#00805f' };
const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
const scale = canvas.width / 32;
let layout = simulation.layout();

function fill(rings, colour) {
  context.beginPath();
  for (const ring of rings) ring.forEach(([x, y], i) => (i === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
  context.fillStyle = colour;
  context.fill();
}

function draw() {
  context.reset();
  // The world's y runs up, and a canvas's down.
  context.setTransform(scale, 0, 0, -scale, 0, canvas.height);
  fill(layout.floors[0].walkable, 'white');
  for (const { shape, exit } of layout.objects) fill(shape, exit ? '#f7e3a1' : '#aab1bb');

  const { count, positions, headings, activity, origin } = simulation.view;
  for (let row = 0; row < count; row++) {
    const [x, y] = [origin[0] + positions[3 * row], origin[1] + positions[3 * row + 1]];
    context.beginPath();
    context.ellipse(x, y, 0.15, 0.25, headings[row], 0, 2 * Math.PI);
    context.fillStyle = COLOURS[activity[row]] ?? '#a3abb6';
    context.fill();
    context.beginPath();
    context.arc(x + 0.05 * Math.cos(headings[row]), y + 0.05 * Math.sin(headings[row]), 0.1, 0, 2 * Math.PI);
    context.fillStyle = '#1d232b';
    context.fill();
  }
}

const served = { 'buy coffee': 0, sit: 0 };
simulation.on('start', ({ service }) => served[service]++);

canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const [x, y] = [(32 * offsetX) / canvas.clientWidth, 16 - (16 * offsetY) / canvas.clientHeight];
  simulation.addObject({ name: 'bench', kind: 'bench', shape: { rect: [x - 1.2, y - 0.3, 2.4, 0.6] } });
  layout = simulation.layout();
});

let last = performance.now();
requestAnimationFrame(function frame() {
  const now = performance.now();
  simulation.advance((now - last) / 1000);
  last = now;
  draw();
  document.querySelector('#status').textContent =
    `${simulation.view.count} present, ${served['buy coffee']} coffees sold, ${served.sit} have sat down`;
  requestAnimationFrame(frame);
});
