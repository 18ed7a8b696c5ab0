// One scenario: its verdict, and one of its runs in full.

import { baseName, cells, counted, el, figure, panel, place, table } from './dom.js';
import { STATUSES, loadTrace, read, runsOf } from './data.js';
import { goldenPanel, pictureFigure } from './screen.js';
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

function failureBox(run) {
  const held = run.held ? `, holding ${run.held} since frame ${run.held_since || 0}` : '';
  const [headline, ...rest] = run.message.split('\n');
  return el('div', { class: 'verdict bad' },
    el('pre', { class: 'message' }, el('b', {}, headline), rest.map((line) => `\n${line}`)),
    el('p', {}, [run.file && place(run.file, run.line), run.cycles && `frame ${run.frames}${held}`]
      .filter(Boolean).join(' · ')));
}

function factsOf(run) {
  return el('p', { class: 'note' }, [
    run.firmware, `seed ${run.seed}`, counted(run.frames, 'frame'), counted(run.checks, 'check'),
    `mean work ${figure(run.work_mean)} and worst ${figure(run.work_max)} cycles`,
    `stack ${figure(run.stack_max)} bytes`,
  ].join(' · '));
}

function baselinePanel(baselines) {
  const change = (then, now) => `${figure(then)} → ${figure(now)}`;
  return panel('baselines', 'Work against baselines, in cycles a frame',
    table(['Baseline', 'Mean', 'Worst'], baselines.map((entry) => el('tr', {}, cells(entry.path,
      change(entry.expected_mean, entry.mean), change(entry.expected_max, entry.max))))));
}

function textPanels(run) {
  const textPanel = (title, text) => text && panel('text', title, el('pre', { tabindex: 0 }, text));
  const link = (path) => el('a', { href: `./${path.split('/').map(encodeURIComponent).join('/')}` },
    path);
  return [
    run.baselines && baselinePanel(run.baselines),
    textPanel('Warnings', (run.warnings || []).join('\n')),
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

async function makePlayer(scenario, runIndex) {
  const run = runsOf(scenario)[runIndex];
  const [trace, good] =
    await Promise.all([loadTrace(scenario, runIndex), runIndex > 0 && loadTrace(scenario, 0)]);
  return trace && new Player(trace, good, scenario.file, run.file === scenario.file && run.line);
}

// Returns { nodes, player }. Show the player once the nodes are in the page.
export async function scenarioView(scenario, runIndex) {
  const { word, tone } = STATUSES[scenario.status];
  const run = runsOf(scenario)[runIndex];
  const player = run && await makePlayer(scenario, runIndex);
  const again = read(`again-${scenario.number}`);
  const reason = scenario.reason ||
    (scenario.status === 'unfinished' && 'The suite was interrupted before this finished.');
  const nodes = [
    el('div', { class: 'title' },
      el('h2', {}, el('span', { class: `pill ${tone}` }, word), scenario.name),
      el('p', { class: 'note' }, place(scenario.file, scenario.line))),
    scenario.status === 'passed' && scenario.run.checks === 0 &&
      el('p', { class: 'verdict unsure' }, 'This scenario asserts nothing.'),
    reason && el('div', { class: `verdict ${tone}` }, el('pre', { class: 'message' }, reason)),
    runTabs(scenario, runIndex),
    run && [
      run.message && failureBox(run),
      run.golden && await goldenPanel(run.golden),
      player ? player.node : await withoutTrace(run),
      textPanels(run),
      run.cycles > 0 && factsOf(run),
    ],
    again && el('p', { class: 'note again' }, 'Again: ',
      el('code', {}, again.slice(again.indexOf('ardujig')).trim())),
  ];
  return { nodes, player };
}
