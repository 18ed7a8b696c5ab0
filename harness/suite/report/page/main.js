// Starts the page, and follows its address: #12 is a scenario, #12/1 its first bug build.

import { counted, el, figure, fill } from './dom.js';
import { read, readAll, runsOf } from './data.js';
import { comparisonView } from './comparison.js';
import { coverageView } from './coverage.js';
import { scenarioView, tellingRun } from './detail.js';
import { ScenarioList } from './list.js';

const detail = document.getElementById('detail');
const scenarioList = new ScenarioList(readAll('scenario'));
const shownComparison = read('comparison');
let shownPlayer;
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

async function viewAt(address) {
  if (shownComparison) return comparisonView(shownComparison);
  const [subject, part] = address.split('/');
  const scenario = subject === 'coverage' ? undefined
    : scenarioList.all.find(({ number }) => number === Number(subject)) || scenarioList.all[0];
  scenarioList.choose(scenario);
  if (subject === 'coverage') return { nodes: coverageView(part) };
  if (!scenario) return { nodes: el('p', {}, 'This shard has no scenarios.') };
  return scenarioView(scenario, runsOf(scenario)[part] ? Number(part) : tellingRun(scenario));
}

async function followAddress() {
  const visit = ++visits;
  detail.setAttribute('aria-busy', 'true');
  const view = await viewAt(location.hash.slice(1))
    .catch((error) => ({ nodes: el('p', { class: 'bad' }, `This cannot be shown: ${error}`) }));
  if (visit !== visits) return;
  if (shownPlayer) shownPlayer.pause();
  fill(detail, view.nodes).scrollTop = 0;
  shownPlayer = view.player;
  if (shownPlayer) shownPlayer.show(shownPlayer.shot);
  detail.setAttribute('aria-busy', 'false');
}

function actionFor({ key, shiftKey, target }) {
  const open = (scenario) => scenario && (location.hash = scenario.number);
  if (target === scenarioList.filter) {
    return {
      Enter: () => { open(scenarioList.matches[0]); target.blur(); },
      Escape: () => target.blur(),
    }[key];
  }
  if (target.matches('select')) return undefined;
  const stride = shiftKey ? 10 : 1;
  return {
    'j': () => open(scenarioList.neighbour(1)),
    'k': () => open(scenarioList.neighbour(-1)),
    '/': () => scenarioList.filter.select(),
    ...(shownPlayer && {
      'ArrowLeft': () => shownPlayer.seek(shownPlayer.shot - stride),
      'ArrowRight': () => shownPlayer.seek(shownPlayer.shot + stride),
      'Home': () => shownPlayer.seek(0),
      'End': () => shownPlayer.seek(Infinity),
      ' ': !target.matches('button, [type=checkbox]') && (() => shownPlayer.toggle()),
    }),
  }[key];
}

document.addEventListener('keydown', (event) => {
  const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
window.addEventListener('hashchange', followAddress);
if (shownComparison) document.body.classList.add('alone');
else showTotals(read('suite'));
followAddress();
