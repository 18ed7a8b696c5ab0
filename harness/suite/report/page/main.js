// Starts the page, and shows what its address names.

import { counted, el, figure, fill } from './dom.js';
import { read, readAll, runsOf } from './data.js';
import { Address, parseAddress } from './address.js';
import { comparisonView } from './comparison.js';
import { coverageView } from './coverage.js';
import { scenarioView, tellingRun } from './detail.js';
import { listenToKeys } from './keyboard.js';
import { ScenarioList } from './list.js';

const detail = document.getElementById('detail');
const shownComparison = read('comparison');
const address = new Address();
const page = {
  list: new ScenarioList(readAll('scenario'), (filter) => address.amend({ filter })),
  player: undefined,
  open: (scenario) => scenario && goTo({ subject: String(scenario.number) }),
};
let visits = 0;

function showTotals(suite) {
  const part = (tone, text) => el('span', { class: tone }, text);
  fill(document.getElementById('totals'),
    part(suite.passed ? 'good' : 'quiet', `${figure(suite.passed)} passed`),
    part(suite.failed ? 'bad' : 'quiet', `${figure(suite.failed)} failed`),
    suite.unfinished > 0 && part('unsure', `${figure(suite.unfinished)} unfinished`),
    suite.known_bugs > 0 && part('unsure', counted(suite.known_bugs, 'known bug')),
    suite.skipped > 0 && part('quiet', `${figure(suite.skipped)} skipped`),
    suite.caught > 0 && part('quiet', `${counted(suite.caught, 'bug build')} caught`),
    suite.shards && part('quiet', `shard ${suite.shard}/${suite.shards}`),
    part('quiet', `${(suite.wall_us / 1e6).toFixed(1)} s`));
  document.title = `${suite.passed} passed, ${suite.failed} failed · ardujig`;
  document.getElementById('coverage-link').hidden = !suite.has_coverage;
}

function missingView(what) {
  return {
    nodes: [el('h2', {}, `This report has no ${what}`),
      el('p', {}, 'The link may be from another run. ',
        el('a', { href: '#' }, 'Go to the start of the report.'))],
  };
}

// A view is { nodes, player }, and may have no player.
async function viewAt(place) {
  const { subject, part, line } = place;
  if (shownComparison) return comparisonView(shownComparison);
  const scenario = subject === '' ? page.list.all[0]
    : page.list.all.find(({ number }) => String(number) === subject);
  page.list.choose(scenario);
  if (subject === 'coverage') return coverageView(part, Number(line)) || missingView('such file');
  if (!scenario) return missingView(subject === '' ? 'scenarios' : `scenario ${subject}`);
  const runIndex = part === '' ? tellingRun(scenario) : Number(part);
  if (part !== '' && !(runIndex in runsOf(scenario))) {
    return missingView(`bug build ${part} of scenario ${subject}`);
  }
  Object.assign(place, { subject: String(scenario.number), part: scenario.catches && runIndex });
  return scenarioView(scenario, runIndex);
}

function focusDetail() {
  if (page.player) page.player.focus({ preventScroll: true });
  else detail.focus({ preventScroll: true });
}

function showView({ nodes, player }, frame) {
  fill(detail, nodes).scrollTop = 0;
  page.player = player;
  if (player) player.start(frame, (shown) => address.amend({ frame: shown }));
  for (const node of detail.querySelectorAll('.wanted')) node.scrollIntoView({ block: 'center' });
  document.getElementById('skip').hidden = !player;
}

async function followAddress() {
  const visit = ++visits;
  const place = address.read();
  if (page.player) page.player.pause();
  page.player = undefined;
  page.list.setFilter(place.filter || '');
  detail.setAttribute('aria-busy', 'true');
  const view = await viewAt(place)
    .catch((error) => ({ nodes: el('p', { class: 'bad' }, `This cannot be shown: ${error}`) }));
  if (visit !== visits) return;
  showView(view, place.frame);
  if (visit > 1) focusDetail();
  detail.setAttribute('aria-busy', 'false');
}

function goTo(place) {
  focusDetail();
  address.go(place);
}

function followLink(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(parseAddress(link.getAttribute('href')));
}

listenToKeys(page);
document.addEventListener('click', followLink);
document.getElementById('skip').addEventListener('click', () => page.player.focus());
window.addEventListener('hashchange', followAddress);
if (shownComparison) document.body.classList.add('alone');
else showTotals(read('suite'));
followAddress();
