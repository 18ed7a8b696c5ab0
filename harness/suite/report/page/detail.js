// One scenario: its verdict, and one of its runs in full.

import { baseName, cells, counted, el, figure, panel, place, table } from './dom.js';
import { STATUSES, loadGoodTrace, loadTrace, loadWitness, read, runsOf } from './data.js';
import { againNote, markUp, verdictBox } from './message.js';
import { findParting } from './parting.js';
import { goldenPanel, pictureFigure } from './screen.js';
import { excerptPanel } from './source.js';
import { Player } from './trace.js';

// The run that explains the verdict, or else the first bug that was caught.
export function tellingRun(scenario) {
  const catches = scenario.catches || [];
  if (!scenario.run || scenario.run.status !== 'passed' || catches.length === 0) return 0;
  return Math.max(0, catches.findIndex((run) => run.status !== 'failed')) + 1;
}

function runTabs(scenario, chosen) {
  const verdictOn = (run) => ({ failed: 'caught', passed: 'missed' }[run.status] || 'error');
  return scenario.catches && el('div', { class: 'tabs' }, runsOf(scenario).map((run, i) =>
    el('a', { 'href': `#${scenario.number}/${i}`, 'aria-current': i === chosen && 'true' },
      baseName(run.firmware), ' ',
      el('span', { class: run.status === (i ? 'failed' : 'passed') ? 'good' : 'bad' },
        i ? verdictOn(run) : run.status))));
}

function failureBox(run, player) {
  const since = run.held_since || 0;
  const buttons = run.held ? `, holding ${run.held} since frame ${since}`
    : run.released ? `, after releasing ${run.released} at frame ${since}` : '';
  const footing = [run.file && place(run.file, run.line),
    run.cycles && `frame ${run.frames}${buttons}`].filter(Boolean).join(' · ');
  return verdictBox('bad', run.message, player, footing);
}

function findingPanel({ picture, scenario } = {}) {
  return (picture || scenario) && panel('finding', 'What the search found',
    picture && el('figure', {},
      el('img', { src: `data:image/png;base64,${picture}`, alt: 'The screen, and the trail' }),
      el('figcaption', { class: 'note' },
        'The trail is yellow, the place red, and what comes next blue.')),
    scenario && el('pre', { tabindex: 0 }, scenario));
}

// A call is undone when it ends, and so leaves no frames.
function unseenBugNote(scenario, run) {
  return el('p', { class: 'note', id: 'unseen' },
    'The scenario did not find this bug in frames that can be shown here. To look for buttons ',
    'that show it, run ', el('code', {}, `ardujig diff ${scenario.run.firmware} ${run.firmware}`));
}

function factsOf(run) {
  return el('p', { class: 'note' }, [
    run.firmware, `seed ${run.seed}`, counted(run.frames, 'frame'), counted(run.checks, 'check'),
    `mean work ${figure(run.work_mean)} and worst ${figure(run.work_max)} cycles`,
    `stack ${counted(run.stack_max, 'byte')}`,
  ].join(' · '));
}

function baselinePanel(baselines) {
  const change = (then, now) => `${figure(then)} → ${figure(now)}`;
  return panel('baselines', 'Work against baselines, in cycles a frame',
    table(['Baseline', 'Mean', 'Worst'], baselines.map((entry) => el('tr', {}, cells(entry.path,
      change(entry.expected_mean, entry.mean), change(entry.expected_max, entry.max))))));
}

function textPanels(run, player) {
  const textPanel = (title, text) => text && panel('text', title, el('pre', { tabindex: 0 }, text));
  const link = (path) => el('a', { href: `./${path.split('/').map(encodeURIComponent).join('/')}` },
    path);
  return [
    run.baselines && baselinePanel(run.baselines),
    textPanel('Warnings', run.warnings && markUp(run.warnings.join('\n'), player)),
    textPanel('Printed by the script', run.output),
    textPanel('Serial output', run.serial),
    textPanel('Written', (run.written || []).join('\n')),
    run.attachments && el('p', { class: 'note' }, 'Beside this page: ',
      run.attachments.map((path, i) => [i > 0 && ', ', link(path)])),
  ];
}

async function withoutTrace(run) {
  const why = run.trace ? 'The page was too full for this trace. Run the scenario alone to see it.'
    : run.status === 'passed' && 'Run with --trace to see the frames of passing scenarios.';
  return [
    run.screen && run.cycles > 0 && el('div', { class: 'panel screens' },
      await pictureFigure('The last screen', run.screen)),
    why && el('p', { class: 'note' }, why),
  ];
}

async function witnessPlayer(scenario, trace, excerpt) {
  const witness = await loadWitness(trace);
  const player = new Player(witness, { good: await loadGoodTrace(scenario, witness), excerpt });
  player.side.prepend(panel('witness', 'These presses are not the script’s', el('p', {},
    'The scenario caught this bug by measuring, which leaves no frames. So ardujig searched on ',
    'from its presses for some on which the two builds look different.')));
  return player;
}

async function makePlayer(scenario, runIndex, [finding, excerpt]) {
  const run = runsOf(scenario)[runIndex];
  const trace = await loadTrace(scenario, runIndex);
  if (!trace) return undefined;
  const good = runIndex > 0 && await loadGoodTrace(scenario, trace);
  if (trace.witness && !findParting(trace, good)) return witnessPlayer(scenario, trace, excerpt);
  const player = new Player(trace, {
    good,
    file: scenario.file,
    failingLine: run.file === scenario.file && run.line,
    excerpt,
  });
  if (finding) player.side.prepend(finding);
  return player;
}

// Returns { nodes, player }. Start the player once the nodes are in the page.
export async function scenarioView(scenario, runIndex) {
  const { word, tone } = STATUSES[scenario.status];
  const run = runsOf(scenario)[runIndex];
  const panels = run &&
    [findingPanel(read(`finding-${scenario.number}-${runIndex}`)), excerptPanel(run)];
  const player = run && await makePlayer(scenario, runIndex, panels);
  const isUnseen = runIndex > 0 && run.status === 'failed' &&
    (player ? !player.parting : !run.trace);
  const reason = scenario.reason ||
    (scenario.status === 'unfinished' && 'The suite was interrupted before this finished.');
  const nodes = [
    el('div', { class: 'title' },
      el('h2', {}, el('span', { class: `pill ${tone}` }, word), scenario.name),
      el('p', { class: 'note' }, place(scenario.file, scenario.line))),
    scenario.status === 'passed' && scenario.run.checks === 0 &&
      el('p', { class: 'verdict unsure' }, 'This scenario asserts nothing.'),
    reason && verdictBox(tone, reason),
    runTabs(scenario, runIndex),
    run && [
      run.message && failureBox(run, player),
      isUnseen && unseenBugNote(scenario, run),
      run.golden && await goldenPanel(run.golden),
      player ? player.node : [panels, await withoutTrace(run)],
      textPanels(run, player),
      run.cycles > 0 && factsOf(run),
    ],
    againNote(read(`again-${scenario.number}`)),
  ];
  return { nodes, player };
}
