// Building elements, and spelling numbers. Strings only ever become text nodes.

// Control characters, and those that reorder their neighbours, are spelt out.
const UNPRINTABLE = /[^\t\n -~\xa0-\u2027\u202f-\u2065\u206a-\uffff]/g;

function printable(text) {
  const spell = (character) => {
    const digits = character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0');
    return `\\${digits.length > 2 ? 'u' : 'x'}${digits}`;
  };
  return String(text).replace(/\r\n/g, '\n').replace(UNPRINTABLE, spell);
}

// Replaces the children. Nested lists are flattened, and anything false or missing is left out.
export function fill(parent, ...children) {
  const nodes = children.flat(Infinity).filter((child) => child || child === 0);
  parent.replaceChildren(...nodes.map((node) => (node instanceof Node ? node : printable(node))));
  return parent;
}

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

// An attribute whose value is a function is a listener for the event of that name.
export function el(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function panel(kind, title, ...children) {
  return el('section', { class: `panel ${kind}` }, el('h3', {}, title), children);
}

export function table(heads, rows) {
  const head = el('tr', {}, heads.map((text) => el('th', { scope: 'col' }, text)));
  return el('div', { class: 'scrolls' },
    el('table', {}, el('thead', {}, head), el('tbody', {}, rows)));
}

export const cells = (...contents) => contents.map((content) => el('td', {}, content));

const NUMBERS = new Intl.NumberFormat('en', { maximumFractionDigits: 4 });
export const figure = (number) => NUMBERS.format(number);

export const CYCLES_PER_MS = 16000;
export const milliseconds = (cycles) => `${(cycles / CYCLES_PER_MS).toFixed(2)}\xa0ms`;
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
export const baseName = (path) => path.slice(path.lastIndexOf('/') + 1);
export const place = (file, line) => (line ? `${file}:${line}` : file);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
