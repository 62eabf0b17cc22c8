// The camera, and the light of each hour.
import * as THREE from 'three';

const { lerp, smoothstep } = THREE.MathUtils;
const [DAY_SKY, NIGHT_SKY] = [new THREE.Color('#ffffff'), new THREE.Color('#6f86d6')];

/** `glass` is the material of the windows, which are lit at night. */
export function createStage(glass) {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);

  const camera = new THREE.PerspectiveCamera(40);
  function fit() {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  addEventListener('resize', fit);
  fit();

  const [sun, sky] = [new THREE.DirectionalLight('#fff1d6'), new THREE.HemisphereLight('white', '#8d8576')];
  sun.target.position.set(19, 0, -13);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -25, right: 25, top: 22, bottom: -22 });
  const ring = new THREE.Mesh(
    new THREE.RingGeometry(0.36, 0.46, 32).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: '#1d5fc4' }),
  );
  const scene = new THREE.Scene().add(sun, sun.target, sky, ring);

  /** `clock` is the seconds since midnight. */
  function draw(player, clock) {
    const hour = clock / 3600;
    const daylight = smoothstep(hour, 5, 7) - smoothstep(hour, 19, 21);
    const angle = (Math.PI * (hour - 5)) / 16;
    sun.position.set(30 * Math.cos(angle), 8 + 26 * Math.abs(Math.sin(angle)), 16).add(sun.target.position);
    sun.intensity = 2.2 * daylight;
    sky.intensity = lerp(1.3, 1.4, daylight);
    sky.color.lerpColors(NIGHT_SKY, DAY_SKY, daylight);
    glass.emissiveIntensity = 1.5 * (1 - daylight);
    ring.position.copy(player).y += 0.08;
    camera.position.set(0, 12, 14.5).add(player);
    camera.lookAt(player.x, player.y, player.z - 1);
    renderer.render(scene, camera);
  }

  return { renderer, scene, draw };
}
