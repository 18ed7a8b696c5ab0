// The game's coverage, by file and then by line.

import { cells, el, figure, panel, table } from './dom.js';
import { read, readAll } from './data.js';
import { codeLine } from './source.js';

function shareOf(counts) {
  const covered = counts.filter((count) => count > 0).length;
  const percent = counts.length ? Math.floor(covered / counts.length * 1000) / 10 : 100;
  return { percent, text: counts.length ? `${percent}% of ${figure(counts.length)}` : '–' };
}

function sharesOf(files) {
  const lines = files.flatMap((file) => file.lines);
  return [
    lines.map((line) => line.count),
    lines.flatMap((line) => line.branches).map((branch) => branch.count),
    files.flatMap((file) => file.functions).map((entry) => entry.execution_count),
  ].map(shareOf);
}

function shareRow(name, files) {
  const shares = sharesOf(files);
  return el('tr', { style: `--self: ${shares[0].percent}%; --total: 100%` },
    cells([name, el('div', { class: 'share' })], ...shares.map((share) => share.text)));
}

function coveredLine(number, text, line) {
  const branches = line ? line.branches : [];
  const taken = branches.filter((branch) => branch.count > 0).length;
  const kind = line && line.count === 0 ? 'failing' : taken < branches.length ? 'partial' : '';
  const title = branches.length > 0 && `${taken} of ${branches.length} branches taken`;
  const count = el('span', { class: 'number count', title }, line ? figure(line.count) : '');
  return codeLine(number, text, kind, count);
}

function filePanel(file) {
  const source = readAll('source').find((entry) => entry.file === file.file);
  const lines = new Map(file.lines.map((line) => [line.line_number, line]));
  const listing = source
    ? source.text.split(/\r?\n/).map((text, i) => coveredLine(i + 1, text, lines.get(i + 1)))
    : file.lines.map((line) => coveredLine(line.line_number, '', line));
  return panel('covered', file.file,
    el('p', { class: 'note' }, 'Red lines never ran. Yellow lines have a branch never taken.',
      !source && ' The source was not in the folder where this report was made.'),
    el('div', { class: 'listing' }, listing));
}

// With no index, lists the files.
export function coverageView(fileIndex) {
  const { files } = read('coverage') || { files: [] };
  if (files[fileIndex]) {
    return [el('h2', {}, el('a', { href: '#coverage' }, 'Coverage')), filePanel(files[fileIndex])];
  }
  const rows = files.map((file, i) =>
    shareRow(el('a', { href: `#coverage/${i}` }, file.file), [file]));
  return [
    el('h2', {}, 'Coverage'),
    files.length === 0 ? el('p', {}, 'No game that ran has source lines.')
      : panel('coverage', 'Of the games’ source, over all scenarios',
        table(['File', 'Lines', 'Branches', 'Functions'], [shareRow('All files', files), rows])),
    el('p', { class: 'note' }, 'For other tools, the reports folder has ',
      el('a', { href: 'coverage.lcov' }, 'coverage.lcov'), ', Cobertura’s ',
      el('a', { href: 'coverage.xml' }, 'coverage.xml'), ' and gcovr’s ',
      el('a', { href: 'coverage.json' }, 'coverage.json'), '.'),
  ];
}
