// Drawing the display: a trace's pictures, a result's last screen, and goldens.

import { counted, el, panel } from './dom.js';
import { inflate } from './data.js';

const WIDTH = 128;
const HEIGHT = 64;
const PICTURE_BYTES = WIDTH * HEIGHT / 8;
const TRAIL_FRAMES = 90;
const GOLDEN_TOLERANCE = 16;
const TOO_BRIGHT = [255, 150, 40];
const TOO_DARK = [70, 160, 255];
const TRAIL = [96, 62, 22];
const GHOST = [30, 150, 80];
const IGNORED = [70, 60, 90];

const grey = (shade) => [8 + shade * 0.92, 10 + shade * 0.94, 14 + shade * 0.945];

export function makeCanvas(label, width = WIDTH, height = HEIGHT) {
  return el('canvas', { width, height, role: 'img', 'aria-label': label });
}

function paint(canvas, colourAt) {
  const image = new ImageData(canvas.width, canvas.height);
  image.data.fill(255);
  for (let y = 0; y < canvas.height; y++) {
    for (let x = 0; x < canvas.width; x++) {
      image.data.set(colourAt(x, y), (y * canvas.width + x) * 4);
    }
  }
  canvas.getContext('2d').putImageData(image, 0, 0);
}

export function pictureAt(trace, shot) {
  return trace.pictures.subarray(shot * PICTURE_BYTES, (shot + 1) * PICTURE_BYTES);
}

const bitAt = (picture, x, y) => (picture[(y >> 3) * WIDTH + x] >> (y & 7)) & 1;

// A tint helps only while two pictures show much the same scene.
function areAlike(first, second) {
  let differing = 0;
  for (let i = 0; i < PICTURE_BYTES; i++) if (first[i] !== second[i]) differing++;
  return differing < PICTURE_BYTES / 10;
}

// The pixels that were lit shortly before the shot.
function trailOf(trace, shot) {
  const trail = new Uint8Array(PICTURE_BYTES);
  for (let at = shot - 1; at >= 0 && at >= shot - TRAIL_FRAMES; at--) {
    const then = pictureAt(trace, at);
    if (!areAlike(then, pictureAt(trace, shot))) break;
    for (let i = 0; i < PICTURE_BYTES; i++) trail[i] |= then[i];
  }
  return trail;
}

// If `tinted`, dark pixels show the trail, and what is lit in `goodPicture` if there is one.
export function drawShot(canvas, trace, shot, tinted, goodPicture) {
  const planes = Array.from({ length: Math.min(trace.planes, shot + 1) },
    (_, age) => pictureAt(trace, shot - age));
  const trail = tinted && trailOf(trace, shot);
  const ghost = tinted && goodPicture && areAlike(goodPicture, planes[0]) && goodPicture;
  paint(canvas, (x, y) => {
    const lit = planes.reduce((count, plane) => count + bitAt(plane, x, y), 0);
    if (!lit && ghost && bitAt(ghost, x, y)) return GHOST;
    if (!lit && trail && bitAt(trail, x, y)) return TRAIL;
    return grey(255 * lit / planes.length);
  });
}

async function shadesOf(picture) {
  const shades = await inflate(picture.shades);
  return (x, y) => shades[y * WIDTH + x];
}

function still(caption, { width, height }, colourAt) {
  const canvas = makeCanvas(caption, width, height);
  paint(canvas, colourAt);
  return el('figure', {}, el('figcaption', {}, caption), canvas);
}

export async function pictureFigure(caption, picture) {
  const shadeAt = await shadesOf(picture);
  return still(caption, picture, (x, y) => grey(shadeAt(x, y)));
}

function differenceFigure(size, expected, actual, ignored) {
  let differing = 0;
  const node = still('Difference', size, (x, y) => {
    const excess = actual(x, y) - expected(x, y);
    if (ignored(x, y)) return IGNORED;
    if (Math.abs(excess) <= GOLDEN_TOLERANCE) return grey(actual(x, y) / 4);
    differing++;
    return excess > 0 ? TOO_BRIGHT : TOO_DARK;
  });
  node.firstChild.append(`: ${counted(differing, 'pixel')}`);
  return node;
}

export async function goldenPanel(golden) {
  const figures = [await pictureFigure('Actual', golden.actual)];
  let note = 'This golden does not exist yet. If the picture is right, --update writes it.';
  if (golden.exists) {
    const [expected, actual, ignored] =
      await Promise.all([golden.expected, golden.actual, golden.ignored].map(shadesOf));
    figures.unshift(still('Expected', golden.expected,
      (x, y) => (ignored(x, y) ? IGNORED : grey(expected(x, y)))));
    const { width, height } = golden.actual;
    const sameSize = width === golden.expected.width && height === golden.expected.height;
    if (sameSize) figures.push(differenceFigure(golden.actual, expected, actual, ignored));
    note = sameSize ? 'Orange is too bright, blue is too dark, and purple matches anything.'
      : 'The two differ in size.';
  }
  return panel('golden', golden.path, el('div', { class: 'screens' }, figures),
    el('p', { class: 'note' }, note));
}
