// The player: screen, controls, timeline, script and profile, all on one frame.

import { CYCLES_PER_MS, baseName, clamp, counted, el, fill } from './dom.js';
import { BUTTONS, shotIn } from './data.js';
import { drawShot, makeCanvas, pictureAt } from './screen.js';
import { findParting } from './parting.js';
import { makeTimeline } from './plot.js';
import { makeSource } from './source.js';
import { profilePanel } from './profile.js';

const ZOOMS = [30, 120, 600, 3600];
const LONGEST_PAUSE_MS = 250;
const BUG_TITLES = { bad: 'Bug', good: 'Good' };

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
      size === trace.count && size > 1 && 'All ', counted(size, 'frame'))));
  select.value = sizes.find((size) => size >= needed) || trace.count;
  return select;
}

export class Player {
  // `good` is the trace of the build without the bug, if `trace` is of a bug build.
  constructor(trace, { good, file, failingLine, excerpt, titles = BUG_TITLES }) {
    this.trace = trace;
    this.goodBuild = `the ${titles.good.toLowerCase()} build`;
    this.parting = good && findParting(trace, good);
    this.shot = this.parting && this.parting.name ? this.parting.shot : trace.count - 1;
    const redraw = () => this.show(this.shot);

    this.screens = good
      ? [makeScreen(trace, trace, el('b', { class: 'bad' }, `${titles.bad} `), good),
        makeScreen(good, trace, el('b', { class: 'good' }, `${titles.good} `))]
      : [makeScreen(trace, trace)];
    this.pad = makePad();
    this.timeline = makeTimeline(trace, good, (shot) => this.seek(shot));
    this.source = makeSource(trace, file, failingLine);
    this.zoom = makeZoom(trace, this.parting, redraw);
    this.tint = el('input', { type: 'checkbox', checked: '', change: redraw });
    this.button = el('button', { id: 'play', click: () => this.toggle() }, 'Play');
    this.counter = el('output', { id: 'frame', 'aria-live': 'off' });
    this.scrubber = el('input', {
      'id': 'scrubber', 'type': 'range', 'aria-label': 'Frame',
      'min': trace.first_frame, 'max': trace.first_frame + trace.count - 1,
      'input': () => this.seek(this.scrubber.value - trace.first_frame),
    });
    this.notice = el('p', { class: 'note', id: 'notice' });
    this.node = this.layOut(good, excerpt);
  }

  // Call it once the node is in the page. With no frame, it shows the most telling one.
  start(frame, onMove) {
    this.onMove = onMove;
    const isFrame = /^\d+$/.test(frame);
    this.show(isFrame ? frame - this.trace.first_frame : this.shot);
    if (frame && !this.has(Number(frame))) fill(this.notice, `There is no frame ${frame} here.`);
  }

  focus(options) {
    this.timeline.surface.focus(options);
  }

  has(frame) {
    return frame - this.trace.first_frame in this.trace.work;
  }

  frameLink(frame) {
    const text = `frame ${frame}`;
    const click = () => {
      this.seek(frame - this.trace.first_frame);
      this.focus({ preventScroll: true });
      this.screens[0].node.scrollIntoView({ block: 'nearest' });
    };
    return this.has(frame) ? el('button', { class: 'link', click }, text) : text;
  }

  partingNote() {
    if (!this.parting) return `These frames are the same in ${this.goodBuild}.`;
    const { shot, name, isVariable } = this.parting;
    const link = this.frameLink(this.trace.first_frame + shot);
    if (!name) return ['From ', link, ` on, ${this.goodBuild} did not get the same buttons.`];
    const isUnsure = shot === 0 && this.trace.first_frame > 1;
    return [isVariable ? el('code', {}, name) : name,
      ` parts from ${this.goodBuild} ${isUnsure ? 'by' : 'at'} `, link, '.'];
  }

  notes(good) {
    const { first_frame: first, variables_left_out: leftOut } = this.trace;
    return [
      `Brown pixels were lit just before${good ? `, and green is ${this.goodBuild}` : ''}. `,
      first > 1 && `Frames before ${first} were not kept. `,
      leftOut > 0 && `There was no room for ${counted(leftOut, 'more variable')}.`,
    ];
  }

  layOut(good, excerpt) {
    const { trace } = this;
    const profile = trace.profile && profilePanel(trace, (frame) => this.frameLink(frame));
    const isOver = (name) =>
      trace.budget[name] && trace[name][trace.count - 1] > trace.budget[name];
    const side = isOver('work') || isOver('period')
      ? [profile, excerpt, this.source.node] : [excerpt, this.source.node, profile];
    this.side = el('div', { class: 'side' }, side);
    return el('div', { class: 'player' },
      el('section', { class: 'panel stage' },
        el('div', { class: 'screens' }, this.screens.map((screen) => screen.node)),
        el('div', { class: 'controls' }, this.button, this.scrubber, this.counter, this.pad.node),
        this.notice,
        good && el('p', { id: 'parting' }, this.partingNote()),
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

  moveTo(shot) {
    this.show(shot);
    fill(this.notice);
    this.onMove(this.trace.first_frame + this.shot);
  }

  seek(shot) {
    this.pause();
    this.moveTo(shot);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = undefined;
    fill(this.button, 'Play');
  }

  // At the game's own speed. From the end, it starts again.
  play() {
    const last = this.trace.count - 1;
    if (this.shot === last) this.moveTo(0);
    const lengthOf = (shot) => Math.min(this.trace.period[shot] / CYCLES_PER_MS, LONGEST_PAUSE_MS);
    let shownAt = performance.now();
    const tick = (now) => {
      let { shot } = this;
      while (shot < last && shownAt + lengthOf(shot + 1) <= now) shownAt += lengthOf(++shot);
      if (shot !== this.shot) this.moveTo(shot);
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
