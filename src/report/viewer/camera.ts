// Panning and zooming the plan.
import type { Extent } from '../scene.ts';
import type { Camera } from '../../render/camera.ts';

/** Pixels: around the plan, and in a metre at the most. */
const MARGIN = 36;
const CLOSEST = 200;

export interface CameraControl {
  /** Sizes the canvas to the page, and says what it shows. */
  frame(): Camera;
  zoom(factor: number): void;
  reset(): void;
}

export function createCameraControl(canvas: HTMLCanvasElement, extent: Extent, changed: () => void): CameraControl {
  let [zoom, x, y] = [1, extent.width / 2, extent.height / 2];
  let fit = 1;

  /** Keeps the point that is (dx, dy) pixels from the middle where it is. */
  function zoomAbout(factor: number, dx: number, dy: number): void {
    const before = fit * zoom;
    zoom = Math.max(1, Math.min(zoom * factor, CLOSEST / fit));
    const shift = 1 / before - 1 / (fit * zoom);
    moveTo(x + dx * shift, y - dy * shift);
  }

  function moveTo(toX: number, toY: number): void {
    x = zoom === 1 ? extent.width / 2 : Math.max(0, Math.min(toX, extent.width));
    y = zoom === 1 ? extent.height / 2 : Math.max(0, Math.min(toY, extent.height));
    canvas.classList.toggle('zoomed', zoom > 1);
    changed();
  }

  const zoomAt = (factor: number, { offsetX, offsetY }: MouseEvent): void =>
    zoomAbout(factor, offsetX - canvas.clientWidth / 2, offsetY - canvas.clientHeight / 2);

  canvas.addEventListener('wheel', (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomAt(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 100), event);
  });
  canvas.addEventListener('dblclick', (event) => zoomAt(2, event));
  canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
    if (buttons === 1) moveTo(x - movementX / (fit * zoom), y + movementY / (fit * zoom));
  });

  return {
    frame() {
      const width = canvas.clientWidth;
      const wanted = ((width - 2 * MARGIN) * extent.height) / extent.width + 2 * MARGIN;
      const height = Math.round(Math.max(240, Math.min(wanted, innerHeight - 170, 820)));
      canvas.style.height = `${height}px`;
      fit = Math.min((width - 2 * MARGIN) / extent.width, (height - 2 * MARGIN) / extent.height);
      return { x, y, scale: fit * zoom, width, height };
    },
    zoom: (factor) => zoomAbout(factor, 0, 0),
    reset: () => zoomAbout(0, 0, 0),
  };
}
