// The timeline: lanes of buttons, variables and costs over one axis of frames.

import { clamp, counted, el, figure, fill, milliseconds, svg } from './dom.js';
import { BUTTONS, shotIn } from './data.js';
import { followPointer } from './pointer.js';

const COLUMNS = 1000;
const ROWS = 100;
const FIRST_VARIABLES = 8;

const isNumber = (value) => typeof value === 'number';

// A lane is { name, kind, named, valueAt(shot), goodAt(shot), spell(value), limit, limitFrom }.

function buttonLanes(trace) {
  const used = trace.buttons.reduce((all, held) => all | held, 0);
  return BUTTONS.map((name, bit) => (used >> bit) & 1 && {
    name,
    kind: 'button',
    valueAt: (shot) => (trace.buttons[shot] >> bit) & 1,
    spell: (held) => (held ? 'held' : ''),
  }).filter(Boolean);
}

function variableLanes(trace, good) {
  return trace.variables.map(({ name, names = {}, values }) => {
    const twin = good && good.variables.find((variable) => variable.name === name);
    return {
      name,
      kind: 'variable',
      named: Object.keys(names).length > 0,
      valueAt: (shot) => values[shot],
      goodAt: twin && ((shot) => twin.values[shotIn(good, trace, shot)]),
      spell: (value) => names[value] || figure(value),
    };
  });
}

function costLane(trace, good, name, spell) {
  // The first frame holds the game's start-up, and would flatten the rest.
  const reader = (source) => (shot) => {
    const whole = shot < source.count - source.ends_mid_frame || name === 'stack';
    return whole && (source.first_frame + shot > 1 || source.count < 3) ? source[name][shot] : null;
  };
  const limit = trace.budget[name];
  return (limit || name === 'work') && {
    name,
    kind: 'cost',
    valueAt: reader(trace),
    goodAt: good && limit > 0 && ((shot) => reader(good)(shotIn(good, trace, shot))),
    spell,
    limit,
    limitFrom: trace.budget.from - trace.first_frame,
  };
}

function isOver(lane, shot) {
  return lane.limit > 0 && shot >= lane.limitFrom && lane.valueAt(shot) > lane.limit;
}

function differsAt(lane, shot) {
  const good = lane.goodAt && lane.goodAt(shot);
  return isNumber(good) && good !== lane.valueAt(shot);
}

function rangeOf(readers, from, to) {
  let [least, most] = [Infinity, -Infinity];
  for (const reader of readers.filter(Boolean)) {
    for (let shot = from; shot <= to; shot++) {
      const value = reader(shot);
      if (isNumber(value)) [least, most] = [Math.min(least, value), Math.max(most, value)];
    }
  }
  return [least, most];
}

// Each shot is a level step. Shots that share a column become its least and greatest.
function stepPath(reader, span, yOf, filled) {
  const stride = Math.ceil(span.size / COLUMNS);
  let path = '';
  let joined = false;
  for (let shot = span.from; shot <= span.to; shot += stride) {
    const last = Math.min(shot + stride - 1, span.to);
    const [least, most] = rangeOf([reader], shot, last);
    const [left, right] = [span.xOf(shot), span.xOf(last + 1)];
    const start = `${joined && !filled ? 'L' : 'M'}${left} ${filled ? ROWS : yOf(least)}`;
    if (least <= most) path += `${start}V${yOf(most)}H${right}${filled ? `V${ROWS}z` : ''}`;
    joined = least <= most;
  }
  return path;
}

function drawLane(lane, span) {
  const filled = lane.kind !== 'variable';
  const isButton = lane.kind === 'button';
  let [least, most] = rangeOf([lane.valueAt, lane.goodAt], span.from, span.to);
  if (filled) [least, most] = [0, Math.max(most, lane.limit || 1)];
  const [top, bottom] = [isButton ? 0 : 10, filled ? ROWS : ROWS - 10];
  const yOf = (value) =>
    (most > least ? bottom - (value - least) / (most - least) * (bottom - top) : 50).toFixed(1);
  const path = (kind, d) => svg('path', { class: kind, d });
  const excess = (shot) => (isOver(lane, shot) ? lane.valueAt(shot) : null);
  const tick = (value, text = lane.spell(value)) =>
    el('span', { style: `top: ${clamp(yOf(value), 15, 85)}%` }, text);
  const hasLimit = lane.limit > 0;
  const limitLeft = span.xOf(Math.max(lane.limitFrom, span.from));

  fill(lane.plot,
    svg('svg', { viewBox: `0 0 ${COLUMNS} ${ROWS}`, preserveAspectRatio: 'none' },
      filled && path('area', stepPath(lane.valueAt, span, yOf, true)),
      hasLimit && path('excess', stepPath(excess, span, yOf, true)),
      lane.goodAt && path('good-line', stepPath(lane.goodAt, span, yOf, false)),
      !filled && path('line', stepPath(lane.valueAt, span, yOf, false)),
      hasLimit && path('limit early', `M0 ${yOf(lane.limit)}H${limitLeft}`),
      hasLimit && path('limit', `M${limitLeft} ${yOf(lane.limit)}H${COLUMNS}`)),
    hasLimit ? tick(lane.limit, `budget ${figure(lane.limit)}`)
      : !isButton && most > least && [tick(most), !filled && tick(least)]);
}

function showReading(lane, shot) {
  const spell = (value) => (isNumber(value) ? lane.spell(value) : '–');
  fill(lane.reading,
    el('span', { class: isOver(lane, shot) ? 'bad' : '' }, spell(lane.valueAt(shot))),
    differsAt(lane, shot) && el('span', { class: 'good' }, spell(lane.goodAt(shot))));
}

function chooseLanes(trace, good) {
  const last = trace.count - 1;
  const cycles = (value) => `${figure(value)} · ${milliseconds(value)}`;
  const costs = [
    costLane(trace, good, 'work', cycles),
    costLane(trace, good, 'period', cycles),
    costLane(trace, good, 'stack', (bytes) => counted(bytes, 'byte')),
  ].filter(Boolean);
  const variables = variableLanes(trace, good);
  const differs = (lane) => differsAt(lane, last);
  const moves = (lane) => new Set(rangeOf([lane.valueAt], 0, last)).size > 1;
  const failing = variables.splice(0, trace.variables_failing || 0)
    .sort((a, b) => differs(b) - differs(a) || moves(b) - moves(a));
  return [
    ...costs.filter((lane) => isOver(lane, last)),
    ...failing,
    ...variables.filter(differs),
    ...buttonLanes(trace),
    ...variables.filter((lane) => !differs(lane)),
    ...costs.filter((lane) => !isOver(lane, last)),
  ];
}

// Returns { node, surface, show(shot, frames in view) }. `seek` is called with a shot.
export function makeTimeline(trace, good, seek) {
  const lanes = chooseLanes(trace, good);
  const variables = lanes.filter((lane) => lane.kind === 'variable');
  let folded = variables.slice(FIRST_VARIABLES);
  const shownLanes = () => lanes.filter((lane) => !folded.includes(lane));
  const cursor = el('div', { class: 'cursor' });
  const axis = el('div', { class: 'axis' });
  const stack = el('div', {});
  let span = {};
  let shown;

  const surface = el('div', {
    'class': 'surface', 'tabindex': 0, 'role': 'slider', 'aria-label': 'Timeline',
    'aria-valuemin': trace.first_frame, 'aria-valuemax': trace.first_frame + trace.count - 1,
  }, cursor);
  followPointer(surface, ({ clientX }) => {
    const box = surface.getBoundingClientRect();
    const shot = span.from + Math.floor((clientX - box.left) / box.width * span.size);
    seek(clamp(shot, span.from, span.to));
  });

  for (const lane of lanes) {
    lane.plot = el('div', { class: 'plot' });
    lane.reading = el('div', { class: 'reading' });
    lane.node = el('div', { class: `lane ${lane.kind} ${lane.named ? 'named' : ''}` },
      el('div', { class: 'label' }, el('b', {}, lane.name), lane.reading),
      lane.plot);
  }

  function moveSpan(shot, size) {
    const from = clamp(shot - Math.floor(size / 2), 0, trace.count - size);
    span = { from, to: from + size - 1, size };
    span.xOf = (at) => ((at - from) / size * COLUMNS).toFixed(1);
    fill(stack, shownLanes().map((lane) => lane.node));
    for (const lane of shownLanes()) {
      drawLane(lane, span);
      const [least, most] = rangeOf([lane.valueAt, lane.goodAt], span.from, span.to);
      lane.node.classList.toggle('flat', lane.kind === 'variable' && least === most);
    }
    fill(axis, [span.from, span.to].map((at) => el('span', {}, `frame ${trace.first_frame + at}`)));
  }

  function show(shot, frames) {
    const size = Math.min(frames, trace.count);
    if (size !== span.size || shot < span.from || shot > span.to) moveSpan(shot, size);
    cursor.style.left = `${(shot - span.from + 0.5) / span.size * 100}%`;
    surface.setAttribute('aria-valuenow', trace.first_frame + shot);
    for (const lane of shownLanes()) showReading(lane, shot);
    shown = shot;
  }

  function unfold({ target }) {
    folded = [];
    moveSpan(shown, span.size);
    show(shown, span.size);
    surface.focus({ preventScroll: true });
    target.remove();
  }

  const node = [
    el('div', { class: 'timeline' }, stack, axis, surface),
    folded.length > 0 && el('button', { id: 'unfold', class: 'link note', click: unfold },
      `Show all ${variables.length} variables`),
  ];
  return { node, surface, show };
}
