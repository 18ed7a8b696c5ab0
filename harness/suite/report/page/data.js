// The JSON that follows the viewer in the page: results as in results.json, and traces.

export function readAll(kind) {
  return Array.from(document.querySelectorAll(`script.${kind}`), (node) => JSON.parse(node.text));
}

export const read = (kind) => readAll(kind)[0];

// From base64 of a zlib stream.
export async function inflate(text) {
  const letters = atob(text);
  const packed = new Uint8Array(letters.length).map((_, i) => letters.charCodeAt(i));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Run 0 is on the scenario's own game, and the rest are on its bug builds.
export const runsOf = (scenario) => [scenario.run, ...(scenario.catches || [])];

// Arrays are indexed by shot: the frame less `first_frame`.
async function unpackTrace(trace, name) {
  return trace &&
    { ...trace, pictures: await inflate(trace.pictures), count: trace.work.length, name };
}

// Undefined if the page has none.
export const readTrace = (kind, name) => unpackTrace(read(kind), name);

export const loadTrace = (scenario, runIndex) =>
  readTrace(`trace-${scenario.number}-${runIndex}`, runsOf(scenario)[runIndex].firmware);

// The scenario's own game with the inputs of a bug build's trace, or else as the script played it.
export const loadGoodTrace = (scenario, trace) =>
  (trace.good ? unpackTrace(trace.good, scenario.run.firmware) : loadTrace(scenario, 0));

// Presses that a search found to show the bug, where the scenario's own frames may not.
export const loadWitness = (trace) => unpackTrace(trace.witness, trace.name);

// The shot of `other` that shows the same frame; it may be out of range.
export const shotIn = (other, trace, shot) => shot + trace.first_frame - other.first_frame;

export const BUTTONS = ['up', 'down', 'left', 'right', 'a', 'b'];

// `rank` orders the list, and `tone` picks the colour.
export const STATUSES = {
  'failed': { word: 'Failed', mark: '✕', tone: 'bad', rank: 0 },
  'error': { word: 'Error', mark: '!', tone: 'bad', rank: 0 },
  'cannot-run': { word: 'Cannot run', mark: '!', tone: 'bad', rank: 0 },
  'unfinished': { word: 'Unfinished', mark: '…', tone: 'unsure', rank: 1 },
  'known-bug': { word: 'Known bug', mark: '~', tone: 'unsure', rank: 2 },
  'passed': { word: 'Passed', mark: '✓', tone: 'good', rank: 4 },
  'skipped': { word: 'Skipped', mark: '–', tone: 'quiet', rank: 5 },
};

export const CAUGHT_RANK = 3;
