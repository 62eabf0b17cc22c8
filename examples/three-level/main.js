// A glTF level is both what is drawn and what is simulated: its meshes give the floors, and their names the services.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createSimulation, scenarioFor } from 'throngway';
import { inferKinds } from 'throngway/lexicon';
import { importPlan } from 'throngway/plans';
import { Throng } from 'throngway/three';
import { createPlayer } from './player.js';

const bytes = await (await fetch(new URL('../gltf-level/level.gltf', import.meta.url))).arrayBuffer();

const { world } = await importPlan('level.gltf', bytes);
const simulation = await createSimulation(scenarioFor(await inferKinds(world)));
const throng = new Throng({ simulation });
while (simulation.time < 100) simulation.step();

const level = (await new GLTFLoader().parseAsync(bytes, '')).scene;
level.traverse((part) => (part.castShadow = part.receiveShadow = true));
const player = createPlayer(level, simulation, new THREE.Vector3(15, 0, -5));

const sun = new THREE.DirectionalLight('#fff4e0', 2.2);
sun.position.set(26, 30, 8);
sun.target.position.set(18, 0, -11);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
sun.shadow.normalBias = 0.04;
Object.assign(sun.shadow.camera, { left: -24, right: 24, top: 20, bottom: -20 });

const scene = new THREE.Scene();
scene.background = new THREE.Color('#c9d8e6');
scene.add(level, throng, player.figure, sun, sun.target, new THREE.HemisphereLight('#ffffff', '#8d8576', 1.4));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(42);

function fit() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  const seconds = timer.update().getDelta();
  player.move(seconds);
  throng.advance(seconds);
  camera.position.set(0, 9, 9).add(player.position);
  camera.lookAt(player.position.x, player.position.y, player.position.z - 3);
  renderer.render(scene, camera);

  const people = [...throng.agents.values()];
  const nearest = Math.min(...people.map(({ position }) => position.distanceTo(player.position)));
  const [x, y] = [player.position.x, -player.position.z].map((metres) => metres.toFixed(1));
  document.querySelector('#status').textContent =
    `${people.length} visitors, ${people.filter(({ service }) => service).length} being served. ` +
    `You are at ${x}, ${y}, and the nearest is ${nearest.toFixed(2)} m away.`;
});
