// A message of ardujig's, with its frames as links and its calls picked out.

import { el } from './dom.js';

// "frame 34", and "floor_bar (draw.c:13)" as in a backtrace or a last write.
const NOTABLE = /(\bframe \d+\b|[\w:~]{1,200} \([^()\n]{1,200}:\d+\))/;

function callNode(text) {
  const split = text.indexOf(' ');
  return el('span', { class: 'call' },
    el('b', {}, text.slice(0, split)), el('span', { class: 'quiet' }, text.slice(split)));
}

// Without a player, frames stay text.
export function markUp(text, player) {
  return text.split(NOTABLE).map((part, i) => {
    if (i % 2 === 0) return part;
    if (part.endsWith(')')) return callNode(part);
    return player ? player.frameLink(Number(part.slice('frame '.length))) : part;
  });
}

export function verdictBox(tone, text, player, footing) {
  const [headline, ...rest] = text.split('\n');
  return el('div', { class: `verdict ${tone}` },
    el('pre', { class: 'message' }, el('span', { class: 'headline' }, markUp(headline, player)),
      rest.map((line) => ['\n', markUp(line, player)])),
    footing && el('p', {}, markUp(footing, player)));
}

export function againNote(again) {
  return again && el('p', { class: 'note again' }, 'Again: ',
    el('code', {}, again.slice(again.indexOf('ardujig')).trim()));
}
