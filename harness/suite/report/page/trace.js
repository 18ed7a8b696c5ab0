// The player: screen, controls, timeline, script and profile, all on one frame.

import { CYCLES_PER_MS, baseName, clamp, el, figure, fill } from './dom.js';
import { BUTTONS, shotIn } from './data.js';
import { drawShot, makeCanvas, pictureAt } from './screen.js';
import { makeTimeline } from './plot.js';
import { makeSource } from './source.js';
import { profilePanel } from './profile.js';

const ZOOMS = [30, 120, 600, 3600];
const LONGEST_PAUSE_MS = 250;

// Returns { node, show(shot, tinted) }, for a shot of `trace` whichever build it shows.
function makeScreen(shown, trace, title, good) {
  const canvas = makeCanvas(`The screen of ${shown.name}`);
  const note = el('span', { class: 'quiet' });
  function show(wanted, tinted) {
    const shot = clamp(shotIn(shown, trace, wanted), 0, shown.count - 1);
    const { count = 0, step = 1 } = shown.thinned || {};
    const frame = shown.first_frame + shot - (shot < count ? shot % step : 0);
    fill(note, frame !== trace.first_frame + wanted && ` at frame ${frame}`);
    const twin = good ? shotIn(good, trace, wanted) : -1;
    drawShot(canvas, shown, shot, tinted, twin >= 0 && twin < good.count && pictureAt(good, twin));
  }
  const caption = el('figcaption', {}, title, baseName(shown.name), note);
  return { node: el('figure', {}, caption, canvas), show };
}

function makePad() {
  const keys = BUTTONS.map((name, bit) => el('span', { class: name }, '▲▼◀▶AB'[bit]));
  const node = el('div', { class: 'pad', role: 'img' }, keys);
  function show(held) {
    keys.forEach((key, bit) => key.classList.toggle('held', Boolean((held >> bit) & 1)));
    const names = BUTTONS.filter((_, bit) => (held >> bit) & 1);
    node.setAttribute('aria-label', `Holding ${names.join('+') || 'nothing'}`);
  }
  return { node, show };
}

// Wide enough to show where the builds part, and what led up to it.
function makeZoom(trace, parting, change) {
  const sizes = [...ZOOMS.filter((size) => size < trace.count), trace.count];
  const needed = parting ? (trace.count - parting.shot) * 1.5 : ZOOMS[1];
  const select = el('select', { 'aria-label': 'Frames in the timeline', change },
    sizes.map((size) => el('option', { value: size },
      `${size === trace.count ? 'All ' : ''}${figure(size)} frames`)));
  select.value = sizes.find((size) => size >= needed) || trace.count;
  return select;
}

export class Player {
  // `good` is the trace of the build without the bug, if `trace` is of a bug build.
  constructor(trace, good, file, failingLine, titles = { bad: 'Bug', good: 'Good' }) {
    this.trace = trace;
    this.goodBuild = `the ${titles.good.toLowerCase()} build`;
    this.shot = trace.count - 1;
    const redraw = () => this.show(this.shot);

    this.screens = good
      ? [makeScreen(trace, trace, el('b', { class: 'bad' }, `${titles.bad} `), good),
        makeScreen(good, trace, el('b', { class: 'good' }, `${titles.good} `))]
      : [makeScreen(trace, trace)];
    this.pad = makePad();
    this.timeline = makeTimeline(trace, good, (shot) => this.seek(shot));
    this.source = makeSource(trace, file, failingLine);
    this.zoom = makeZoom(trace, this.timeline.parting, redraw);
    this.tint = el('input', { type: 'checkbox', checked: '', change: redraw });
    this.button = el('button', { id: 'play', click: () => this.toggle() }, 'Play');
    this.counter = el('output', { id: 'frame', 'aria-live': 'off' });
    this.scrubber = el('input', {
      'id': 'scrubber', 'type': 'range', 'aria-label': 'Frame',
      'min': trace.first_frame, 'max': trace.first_frame + trace.count - 1,
      'input': () => this.seek(this.scrubber.value - trace.first_frame),
    });
    this.node = this.layOut(good);
  }

  frameLink(frame) {
    const click = () => this.seek(frame - this.trace.first_frame);
    return el('button', { class: 'link', click }, `frame ${frame}`);
  }

  notes(good) {
    const { first_frame: first, variables_left_out: leftOut } = this.trace;
    const { parting } = this.timeline;
    return [
      parting && [el('code', {}, parting.name), ` parts from ${this.goodBuild} at `,
        this.frameLink(first + parting.shot), '. '],
      `Brown pixels were lit just before${good ? `, and green is ${this.goodBuild}` : ''}. `,
      first > 1 && `Frames before ${first} were not kept. `,
      leftOut > 0 && `${leftOut} more variables were not kept.`,
    ];
  }

  layOut(good) {
    const { trace } = this;
    const profile = trace.profile && profilePanel(trace, (frame) => this.frameLink(frame));
    const isOver = (name) => trace.budget[name] && trace[name][this.shot] > trace.budget[name];
    const side = isOver('work') || isOver('period')
      ? [profile, this.source.node] : [this.source.node, profile];
    this.side = el('div', { class: 'side' }, side);
    return el('div', { class: 'player' },
      el('section', { class: 'panel stage' },
        el('div', { class: 'screens' }, this.screens.map((screen) => screen.node)),
        el('div', { class: 'controls' }, this.button, this.scrubber, this.counter, this.pad.node),
        this.timeline.node,
        el('div', { class: 'options' }, el('p', { class: 'note' }, this.notes(good)),
          el('label', {}, this.tint, 'Tints'), this.zoom)),
      this.side);
  }

  show(wanted) {
    const { trace } = this;
    const shot = this.shot = clamp(wanted, 0, trace.count - 1);
    const isPartial = trace.ends_mid_frame && shot === trace.count - 1;
    this.scrubber.value = trace.first_frame + shot;
    fill(this.counter, `${isPartial ? 'during ' : ''}frame ${trace.first_frame + shot}`);
    for (const screen of this.screens) screen.show(shot, this.tint.checked);
    this.pad.show(trace.buttons[shot]);
    this.timeline.show(shot, Number(this.zoom.value));
    this.source.show(shot);
  }

  seek(shot) {
    this.pause();
    this.show(shot);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = undefined;
    fill(this.button, 'Play');
  }

  // At the game's own speed. From the end, it starts again.
  play() {
    const last = this.trace.count - 1;
    if (this.shot === last) this.show(0);
    const lengthOf = (shot) => Math.min(this.trace.period[shot] / CYCLES_PER_MS, LONGEST_PAUSE_MS);
    let shownAt = performance.now();
    const tick = (now) => {
      let { shot } = this;
      while (shot < last && shownAt + lengthOf(shot + 1) <= now) shownAt += lengthOf(++shot);
      if (shot !== this.shot) this.show(shot);
      if (shot === last) this.pause();
      else this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
    fill(this.button, 'Pause');
  }

  toggle() {
    if (this.animation) this.pause();
    else this.play();
  }
}
