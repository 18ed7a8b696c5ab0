// The game's coverage, by file and then by line.

import { cells, el, figure, panel, table } from './dom.js';
import { read, readAll } from './data.js';
import { formatAddress } from './address.js';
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
  const title = branches.length > 0 && `Branches taken: ${taken} of ${branches.length}`;
  const count = el('span', { class: 'number count', title }, line ? figure(line.count) : '');
  return codeLine(number, text, kind, count);
}

// The first line of each stretch that never ran, as an address.
function missesIn(files) {
  return files.flatMap(({ lines }, part) => lines
    .filter((line, i) => line.count === 0 && (i === 0 || lines[i - 1].count > 0))
    .map((line) => ({ subject: 'coverage', part, line: line.line_number })));
}

// It goes on to the next file, and from the last to the first.
function nextMissLink(files, fileIndex, line) {
  const misses = missesIn(files);
  const next = misses.find((miss) =>
    miss.part > fileIndex || (miss.part === fileIndex && miss.line > line)) || misses[0];
  return next ? el('a', { id: 'next-miss', href: formatAddress(next) }, 'Next line that never ran')
    : el('span', { class: 'note' }, 'Every line ran.');
}

function filePanel(file, wantedLine) {
  const source = readAll('source').find((entry) => entry.file === file.file);
  const lines = new Map(file.lines.map((line) => [line.line_number, line]));
  const texts = source ? source.text.split(/\r?\n/).map((text, i) => [i + 1, text])
    : file.lines.map((line) => [line.line_number, '']);
  const listing = texts.map(([number, text]) => {
    const node = coveredLine(number, text, lines.get(number));
    node.classList.toggle('wanted', number === wantedLine);
    return node;
  });
  return panel('covered', file.file,
    el('p', { class: 'note' }, 'Red lines never ran. Yellow lines have a branch never taken.',
      !source && ' The source was not in the folder where this report was made.'),
    el('div', { class: 'listing' }, listing));
}

function fileList(files) {
  const rows = files.map((file, i) =>
    shareRow(el('a', { href: `#coverage/${i}` }, file.file), [file]));
  return [
    files.length === 0 ? el('p', {}, 'No game that ran has source lines.')
      : panel('coverage', 'Of the games’ source, over all scenarios',
        table(['File', 'Lines', 'Branches', 'Functions'], [shareRow('All files', files), rows])),
    el('p', { class: 'note' }, 'For other tools, the reports folder has ',
      el('a', { href: 'coverage.lcov' }, 'coverage.lcov'), ', Cobertura’s ',
      el('a', { href: 'coverage.xml' }, 'coverage.xml'), ' and gcovr’s ',
      el('a', { href: 'coverage.json' }, 'coverage.json'), '.'),
  ];
}

// With no part, it lists the files. Undefined if there is no such file.
export function coverageView(part, line) {
  const { files } = read('coverage') || { files: [] };
  const fileIndex = part === '' ? -1 : Number(part);
  const file = files[fileIndex];
  if (part !== '' && !file) return undefined;
  const title = el('div', { class: 'title pinned' },
    el('h2', {}, file ? el('a', { href: '#coverage' }, 'Coverage') : 'Coverage'),
    files.length > 0 && nextMissLink(files, fileIndex, line || 0));
  return { nodes: [title, file ? filePanel(file, line) : fileList(files)] };
}
