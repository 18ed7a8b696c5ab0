// The list of scenarios, failures first, and its filter.

import { clamp, counted, el, figure, fill, place } from './dom.js';
import { CAUGHT_RANK, STATUSES } from './data.js';

const PAGE_OF_ROWS = 200;

const caughtBy = (scenario) => (scenario.catches || []).filter((run) => run.status === 'failed');

function rankOf(scenario) {
  const isCatch = scenario.status === 'passed' && scenario.catches;
  return isCatch ? CAUGHT_RANK : STATUSES[scenario.status].rank;
}

function wordsOf(scenario) {
  const caught = caughtBy(scenario).map((run) => `caught ${run.firmware}`);
  const total = STATUSES[scenario.status].tone === 'bad' ? 'failed' : ''; // As in the totals.
  return [scenario.name, scenario.file, scenario.status, total, ...caught].join(' ').toLowerCase();
}

function scenarioRow(scenario) {
  const { word, mark, tone } = STATUSES[scenario.status];
  const caught = caughtBy(scenario).length;
  return el('li', {}, el('a', { href: `#${scenario.number}`, tabindex: -1 },
    el('span', { 'class': `mark ${tone}`, 'role': 'img', 'aria-label': word }, mark),
    el('span', { class: 'name' }, scenario.name),
    el('small', {}, place(scenario.file, scenario.line),
      caught > 0 && [' ', el('span', { class: 'good' }, `caught ${counted(caught, 'bug')}`)])));
}

export class ScenarioList {
  constructor(scenarios, onFilter) {
    this.all = [...scenarios].sort((a, b) => rankOf(a) - rankOf(b) || a.number - b.number);
    this.node = document.getElementById('scenarios');
    this.filter = document.getElementById('filter');
    this.more = document.getElementById('more');
    this.filter.addEventListener('input', () => {
      this.applyFilter();
      onFilter(this.filter.value);
    });
    this.more.addEventListener('click', () => this.draw(this.rowCount + PAGE_OF_ROWS));
    this.applyFilter();
  }

  setFilter(text) {
    if (text === this.filter.value) return;
    this.filter.value = text;
    this.applyFilter();
  }

  applyFilter() {
    const words = this.filter.value.toLowerCase().split(' ').filter(Boolean);
    this.matches = this.all.filter((scenario) =>
      words.every((word) => wordsOf(scenario).includes(word)));
    this.draw(PAGE_OF_ROWS);
  }

  draw(rowCount) {
    this.rowCount = rowCount;
    fill(this.node, this.matches.slice(0, rowCount).map(scenarioRow),
      this.matches.length === 0 && el('li', { class: 'note' }, 'No scenario matches.'));
    this.more.hidden = this.matches.length <= rowCount;
    fill(this.more, `Show more (${figure(this.matches.length - rowCount)} left)`);
    this.markChosen();
  }

  markChosen() {
    for (const link of this.node.querySelectorAll('[aria-current]')) {
      link.removeAttribute('aria-current');
    }
    const link = this.chosen && this.node.querySelector(`[href="#${this.chosen.number}"]`);
    if (link) link.setAttribute('aria-current', 'true');
    this.setTabStop(link || this.rows()[0]);
    return link;
  }

  rows() {
    return [...this.node.querySelectorAll('a')];
  }

  // Tab stops at one row, and the arrows reach the rest.
  setTabStop(row) {
    for (const other of this.node.querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
    if (row) row.tabIndex = 0;
  }

  focusRow(index) {
    const rows = this.rows();
    const row = rows[clamp(index, 0, rows.length - 1)];
    this.setTabStop(row);
    if (row) row.focus();
  }

  // Undefined chooses none.
  choose(scenario) {
    this.chosen = scenario;
    const index = this.matches.indexOf(scenario);
    if (index >= this.rowCount) this.draw(index + PAGE_OF_ROWS);
    const link = this.markChosen();
    if (link) link.scrollIntoView({ block: 'nearest' });
  }

  neighbour(step) {
    return this.matches[this.matches.indexOf(this.chosen) + step];
  }
}
