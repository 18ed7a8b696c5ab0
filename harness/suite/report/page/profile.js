// Where the worst frame's work went, beside a typical frame's.

import { cells, el, figure, panel, place, table } from './dom.js';

const FIRST_ROWS = 10;

function growthCell(entry, work) {
  const growth = entry.total - entry.typical_total;
  const text = growth === 0 ? '' : `${growth > 0 ? '+' : '−'}${figure(Math.abs(growth))}`;
  return el('span', { class: growth > work / 10 ? 'bad' : 'quiet' }, text);
}

function functionRow(entry, work) {
  const share = (cycles) => `${Math.min(100, cycles / work * 100)}%`;
  const name = el('code', { title: place(entry.file, entry.line) }, entry.name);
  const calls = entry.calls === entry.typical_calls ? entry.calls > 0 && figure(entry.calls)
    : `${figure(entry.typical_calls)} → ${figure(entry.calls)}`;
  const style = `--self: ${share(entry.self)}; --total: ${share(entry.total)}`;
  return el('tr', { style }, cells([name, el('div', { class: 'share' })], calls,
    figure(entry.self), figure(entry.total), growthCell(entry, work)));
}

export function profilePanel(trace, frameLink) {
  const { frame, typical_frame: typical, functions } = trace.profile;
  const work = trace.work[frame - trace.first_frame];
  const rows = functions.map((entry) => functionRow(entry, work));
  const list = table(['Function', 'Calls', 'Self', 'Total', 'Growth'], rows.slice(0, FIRST_ROWS));
  const showRest = (event) => {
    list.querySelector('tbody').append(...rows.slice(FIRST_ROWS));
    event.target.remove();
  };
  const against = typical ? ['Growth is against a typical one, ', frameLink(typical), '. ']
    : ['There is no typical frame to compare it with. '];
  const isWorst = trace.work.slice(trace.first_frame === 1 ? 1 : 0).every((other) => other <= work);
  const title = [isWorst ? 'Worst work: ' : 'Over budget: ', frameLink(frame)];
  return panel('profile', [title, `, ${figure(work)} cycles`], list,
    el('p', { class: 'note' }, ...against,
      rows.length > FIRST_ROWS &&
      el('button', { class: 'link', click: showRest }, `Show all ${rows.length}`)));
}
