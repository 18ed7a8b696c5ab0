// The page of `ardujig diff`: two builds in the player, and what each costs.

import { cells, el, figure, panel, table } from './dom.js';
import { readTrace } from './data.js';
import { againNote, verdictBox } from './message.js';
import { Player } from './trace.js';

function costPanel({ title, rows }) {
  const row = (entry) => el('tr', {}, cells(entry.name, figure(entry.old), figure(entry.new),
    el('span', { class: entry.new > entry.old ? 'bad' : 'good' }, entry.change)));
  const heads = ['', 'Old', 'New', 'Change'];
  return rows.length > 0 && panel('cost', title, table(heads, rows.map(row)));
}

// Returns { nodes, player }, as a scenario's view does.
export async function comparisonView(comparison) {
  const { word, message, again, has_parted: hasParted } = comparison;
  const tone = hasParted || comparison.is_too_slow ? 'bad' : word === 'SAME' ? 'good' : 'unsure';
  const [old, fresh] = await Promise.all(
    [readTrace('trace-old', comparison.old), readTrace('trace-new', comparison.new)]);
  const player = new Player(fresh, { good: old, titles: { bad: 'New', good: 'Old' } });
  const [headline, ...rest] = message.split('\n');
  player.side.prepend(...comparison.costs.map(costPanel).filter(Boolean));
  const nodes = [
    el('div', { class: 'title' },
      el('h2', {}, el('span', { class: `pill ${tone}` }, word), headline),
      el('p', { class: 'note' }, `From ${comparison.old} to ${comparison.new}`,
        !hasParted && '. These are the inputs that led to the slowest frame.')),
    rest.length > 0 && verdictBox(tone, rest.join('\n'), player),
    player.node,
    againNote(again),
  ];
  return { nodes, player };
}
