// The run in three dimensions. It is drawn only when something has changed.
import {
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Raycaster,
  RingGeometry,
  Scene,
  Vector2,
  WebGLRenderer,
} from 'three';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js';
import { shallow } from 'zustand/shallow';
import { centreOf, type Point } from '../../../geometry.ts';
import type { Layout } from '../../../index.ts';
import { boundsOfThings, facesByFloor, heightsOf, planOfLayout, thingAt } from '../../../render.ts';
import { Throng } from '../../../three.ts';
import type { Frame } from '../engine/frame.ts';
import { colouringOf } from '../plan/colouring.ts';
import { glideShare, useRun } from '../run/state.ts';
import { coloursOf } from '../shell/look.ts';
import { setView, useView } from '../shell/view.ts';
import { buildingOf, demolish } from './building.ts';
import { smokeOf, vehiclesOf } from './passing.ts';

/** Metres, by age. */
const STATURES = [1.2, 1.74, 1.64];
/** A larger crowd casts no shadows. */
const MOST_SHADOWS = 1500;

/** A name that would cover an earlier one is hidden until the view gives it room. */
function hideOverlaps(names: HTMLElement[]): void {
  const shown: DOMRect[] = [];
  names
    .map((name) => name.getBoundingClientRect())
    .forEach((box, i) => {
      const isClear = shown.every(
        ({ left, right, top, bottom }) =>
          box.right <= left || box.left >= right || box.bottom <= top || box.top >= bottom,
      );
      if (isClear) shown.push(box);
      names[i].style.visibility = isClear ? '' : 'hidden';
    });
}

export class Space {
  private readonly renderer = new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });
  private readonly labels = new CSS2DRenderer();
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(35, 1, 0.5, 20_000);
  private readonly controls: MapControls;
  private readonly sun = new DirectionalLight('#fff', 1.5);
  private readonly ring = new Mesh(new RingGeometry(0.42, 0.55, 32).rotateX(-Math.PI / 2), new MeshBasicMaterial());
  private readonly looks = new Map<number, { color: string; height: number }>();
  private readonly throng = new Throng({
    appearance: ({ id }) => this.looks.get(id) ?? {},
    shows: ({ floor }) => this.elevationOf(floor) <= this.elevationOf(useView.getState().floor),
  });
  private readonly centre: Point;
  private readonly stops: (() => void)[];
  /** The building, the vehicles and the smoke, each with what it was made from. */
  private readonly parts = new Map<string, { sources: unknown[]; group: Group }>();
  private shown: unknown[] = [];
  private request = 0;
  /** The height of the floor in view, which the camera looks at. */
  private level = 0;

  constructor(host: HTMLElement, layout: Layout) {
    const { renderer, labels, camera, sun } = this;
    const box = boundsOfThings(planOfLayout(layout).things);
    const [width, depth] = [box.maxX - box.minX, box.maxY - box.minY];
    const reach = Math.hypot(width, depth) / 2 + 2;
    this.centre = centreOf(box);
    this.throng.position.set(-this.centre.x, 0, this.centre.y);
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.shadowMap.enabled = sun.castShadow = true;
    sun.position.set(-0.5 * reach, 1.6 * reach, 0.8 * reach);
    sun.shadow.mapSize.setScalar(2048);
    Object.assign(sun.shadow, { normalBias: reach / 600, intensity: 0.9 });
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, far: 4 * reach });
    this.scene.add(new HemisphereLight('#fff', '#b4b9c2', 1.75), sun, sun.target, this.throng, this.ring);
    labels.domElement.className = 'names';
    host.append(renderer.domElement, labels.domElement);

    const away = 2.15 * Math.max((width * host.clientHeight) / host.clientWidth, 0.95 * depth, 6);
    camera.position.set(-0.12 * away, 0.76 * away, 0.68 * away);
    this.controls = new MapControls(camera, host);
    Object.assign(this.controls, { maxPolarAngle: 1.5, minDistance: 2, maxDistance: 3 * away, zoomToCursor: true });
    this.controls.listenToKeyEvents(host);
    this.controls.addEventListener('change', this.wake);
    this.controls.update();
    this.controls.saveState();

    const observer = new ResizeObserver(() => {
      for (const output of [renderer, labels]) output.setSize(host.clientWidth, host.clientHeight);
      camera.aspect = host.clientWidth / host.clientHeight;
      camera.updateProjectionMatrix();
      this.wake();
    });
    observer.observe(host);
    this.stops = [
      useRun.subscribe(this.wake),
      useView.subscribe(this.wake),
      () => observer.disconnect(),
      () => host.replaceChildren(),
    ];
  }

  /** `x` and `y` run from -1 to 1 across the view. */
  pick(x: number, y: number): void {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2(x, y), this.camera);
    const person = this.throng.agentAt(raycaster)?.id;
    const point = raycaster.intersectObject(this.parts.get('building')!.group)[0]?.point;
    const things = planOfLayout(this.throng.layout!).things.filter(
      ({ handle, floors }) => handle && floors.includes(useView.getState().floor),
    );
    const thing =
      point && !person ? thingAt(things, { x: point.x + this.centre.x, y: this.centre.y - point.z }, 0.15) : undefined;
    setView({ person, thing: thing?.handle });
  }

  /** Without a factor, it goes back to the first view. */
  zoom(factor?: number): void {
    if (factor === undefined) return this.controls.reset();
    this.camera.position.lerp(this.controls.target, 1 - 1 / factor);
    this.controls.update();
  }

  close(): void {
    cancelAnimationFrame(this.request);
    for (const stop of this.stops) stop();
    for (const { group } of this.parts.values()) demolish(group);
    for (const part of [this.controls, this.throng, this.renderer]) part.dispose();
  }

  private readonly wake = (): void => {
    this.request ||= requestAnimationFrame(() => this.draw());
  };

  private elevationOf(floor = 0): number {
    return this.throng.layout?.floors[floor]?.elevation ?? 0;
  }

  /** Makes a part again if what it is made from has changed, and says whether it has. */
  private renew(name: string, sources: unknown[], make: () => Group): boolean {
    const old = this.parts.get(name);
    if (old && shallow(sources, old.sources)) return false;
    if (old) demolish(old.group);
    const group = make();
    this.scene.add(group);
    this.parts.set(name, { sources, group });
    return true;
  }

  private build(layout: Layout, { shut, smoke, vehicles = [] }: Frame): void {
    const view = useView.getState();
    const floor = Math.min(view.floor, layout.floors.length - 1);
    const [colours, hasNames] = [coloursOf(view), view.layers.names ?? false];
    const { centre } = this;
    const { elevation } = layout.floors[floor];
    const standing = vehicles.filter((vehicle) => layout.floors[vehicle.floor].elevation <= elevation);
    this.renew('vehicles', [colours, ...standing.map(({ handle }) => handle)], () =>
      vehiclesOf(standing, centre, colours),
    );
    this.renew('smoke', [colours, smoke], () => (smoke ? smokeOf(smoke, elevation, centre, colours) : new Group()));
    const make = (): Group => buildingOf(layout, { centre, floor, shut, hasNames, colours });
    if (!this.renew('building', [layout, floor, colours, hasNames, shut.join()], make)) return;
    this.scene.background = new Color(colours.backdrop);
    this.ring.material.color.set(colours.ink);
    this.throng.layout = layout;
    const uneven = facesByFloor(layout)[floor];
    const [low, high] = heightsOf(uneven);
    this.level = uneven.length > 0 ? (low + high) / 2 : elevation;
  }

  private populate(frame: Frame): void {
    const view = useView.getState();
    if (frame === this.shown[0] && view === this.shown[1]) return;
    const { groups, colours } = colouringOf(frame, view.colouring, coloursOf(view));
    this.looks.clear();
    for (let row = 0; row < frame.count; row++)
      this.looks.set(frame.ids[row], { color: colours[groups[row]], height: STATURES[frame.ages[row]] });
    if (frame !== this.shown[0]) this.throng.addFrame(frame);
    this.throng.restyle();
    this.throng.traverse((part) => (part.castShadow = frame.count <= MOST_SHADOWS));
    this.shown = [frame, view];
  }

  private draw(): void {
    this.request = 0;
    const run = useRun.getState();
    const { frame, glide, layout } = run;
    if (!frame || !layout) return;
    const share = glideShare(run);
    this.build(layout, frame);
    const rise = this.level - this.controls.target.y;
    for (const point of [this.controls.target, this.camera.position, this.sun.position, this.sun.target.position])
      point.y += rise;
    this.populate(frame);
    this.throng.drawAt(frame.time - (1 - share) * (frame.time - (glide?.from.time ?? 0)));
    const chosen = this.throng.agents.get(useView.getState().person ?? 0);
    this.ring.visible = chosen !== undefined;
    if (chosen) this.ring.position.addVectors(chosen.position, this.throng.position).y += 0.04;
    this.renderer.render(this.scene, this.camera);
    this.labels.render(this.scene, this.camera);
    hideOverlaps([...this.labels.domElement.children] as HTMLElement[]);
    if (share < 1) this.wake();
  }
}
