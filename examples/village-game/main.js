// A small game: the level is three.js objects, and the people in it are a simulation.
import * as THREE from 'three';
import { createSimulation, restoreSimulation } from 'throngway';
import { importScene } from 'throngway/scene';
import { nodesOf } from 'throngway/three';
import { play } from './game.js';
import { buildVillage, glass } from './level.js';
import { kinds, scenarioIn } from './scenario.js';
import { createStage } from './stage.js';

const { level, scenery } = buildVillage();
const { world } = await importScene(nodesOf(level), { kinds, walls: 'Water' });
const scenario = scenarioIn(world);

const stage = createStage(glass);
stage.scene.add(level, scenery);
const tell = (sentence) => (document.querySelector('#news').textContent = sentence);
let game;

function begin(simulation) {
  for (const old of game ? [game.throng.removeFromParent(), game.overlay.removeFromParent(), game.simulation] : [])
    old.dispose();
  game = play(simulation, tell);
  stage.scene.add(game.throng, game.overlay);
}

const isDay = ({ clock }) => clock >= 6 * 3600 && clock < 20.4 * 3600;

const ACTIONS = {
  KeyE: () => game.interact(),
  KeyF: () => game.callMira(),
  KeyO: () => (game.overlay.visible = !game.overlay.visible),
  KeyN() {
    game.simulation.skipTo(isDay(game.simulation) ? '20:30' : '07:00');
    tell(isDay(game.simulation) ? 'A new day begins.' : 'Night falls.');
  },
  KeyK() {
    localStorage.village = JSON.stringify(game.simulation.save());
    tell('Saved.');
  },
  async KeyL() {
    if (!localStorage.village) return tell('Nothing has been saved.');
    // With the scenario as it is now, a save outlasts changes to the level and its people.
    begin(await restoreSimulation(JSON.parse(localStorage.village), { scenario }));
    tell(['Loaded.', ...game.simulation.restored.problems.map(({ message }) => `${message}.`)].join(' '));
  },
};

const pressed = new Set();
const held = (...codes) => Number(codes.some((code) => pressed.has(code)));
addEventListener('keydown', ({ code, repeat }) => pressed.add(code) && !repeat && ACTIONS[code]?.());
addEventListener('keyup', ({ code }) => pressed.delete(code));
addEventListener('blur', () => pressed.clear());
for (const button of document.querySelectorAll('button')) button.onclick = ACTIONS[button.value];

begin(await createSimulation(scenario));
tell('You wear white. Walk with the arrow keys or W, A, S and D.');

const timer = new THREE.Timer();
stage.renderer.setAnimationLoop(() => {
  const { simulation, throng, overlay, player } = game;
  const seconds = Math.min(timer.update().getDelta(), 1);
  const east = held('ArrowRight', 'KeyD') - held('ArrowLeft', 'KeyA');
  const north = held('ArrowUp', 'KeyW') - held('ArrowDown', 'KeyS');
  game.walk(east, north, seconds);
  throng.advance(seconds);
  overlay.update();
  stage.draw(throng.agents.get(player).position, simulation.clock);

  const { coins, loaves } = simulation.describe(player).attributes;
  const time = new Date(1000 * Math.round(simulation.clock)).toISOString().slice(11, 16);
  document.querySelector('#status').textContent = `${time} · Coins ${coins} · Loaves ${loaves}`;
});

// To look into from the browser's console.
window.village = () => game;
