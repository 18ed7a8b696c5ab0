// Seeking with a mouse or a finger.

const LEAST_DRAG_PIXELS = 8;

// A finger may be scrolling the page, so it seeks only by a tap or a sideways drag.
export function followPointer(surface, seekAt) {
  let start;
  let isDragging = false;
  surface.addEventListener('pointerdown', (event) => {
    start = event;
    isDragging = event.button === 0 && event.pointerType === 'mouse';
    surface.setPointerCapture(event.pointerId);
    if (isDragging) seekAt(event);
  });
  surface.addEventListener('pointermove', (event) => {
    if (!start || !(event.buttons & 1)) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.abs(across) > Math.max(LEAST_DRAG_PIXELS, Math.abs(down))) isDragging = true;
    if (isDragging) seekAt(event);
  });
  surface.addEventListener('pointerup', (event) => {
    if (start && !isDragging && event.button === 0) seekAt(event);
  });
  surface.addEventListener('lostpointercapture', () => { start = undefined; });
}
