// A script's lines, with the one that is running and the one that failed.

import { el, panel } from './dom.js';

export function codeLine(number, text, kind = '', margin = '') {
  return el('div', { class: `code-line ${kind}` },
    el('span', { class: 'number' }, number), margin, el('code', {}, text));
}

// The lines around the end of a run, in a helper file or where there is no trace.
export function excerptPanel(run) {
  if (!run.excerpt) return undefined;
  const lines = run.excerpt.split('\n').slice(0, -1).map((text, i) => {
    const number = run.excerpt_line + i;
    return codeLine(number, text, number === (run.helper_line || run.line) ? 'failing' : '');
  });
  return panel('excerpt', run.helper || run.file, el('div', { class: 'listing' }, lines));
}

// Returns { node, show(shot) }.
export function makeSource(trace, file, failingLine) {
  const lines = trace.source.map((text, i) => {
    const number = trace.first_line + i;
    return codeLine(number, text, number === failingLine ? 'failing' : '');
  });
  const listing = el('div', { class: 'listing', tabindex: 0 }, lines);
  const lineAt = (number) => lines[number - trace.first_line];
  let running;

  function show(shot) {
    if (running) running.classList.remove('running');
    running = lineAt(trace.line[shot]);
    if (running) running.classList.add('running');

    const wanted = (shot === trace.count - 1 && lineAt(failingLine)) || running;
    const below = wanted ? wanted.offsetTop - listing.scrollTop : 0;
    if (wanted && (below < 0 || below + wanted.offsetHeight > listing.clientHeight)) {
      listing.scrollTop = wanted.offsetTop - listing.clientHeight * 0.7;
    }
  }

  return { node: lines.length > 0 && panel('source', file, listing), show };
}
