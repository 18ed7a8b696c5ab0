// Finds the first frame in which a run differs from the same run on another build.

import { shotIn } from './data.js';
import { pictureAt } from './screen.js';

const isWhole = (trace, shot) => shot < trace.count - trace.ends_mid_frame;

function hasOwnPicture(trace, shot) {
  const { count = 0, step = 1 } = trace.thinned || {};
  return isWhole(trace, shot) && (shot >= count || shot % step === 0);
}

function picturesDiffer(trace, shot, good, twin) {
  if (!hasOwnPicture(trace, shot) || !hasOwnPicture(good, twin)) return false;
  const other = pictureAt(good, twin);
  return pictureAt(trace, shot).some((byte, i) => byte !== other[i]);
}

// Any change to a program moves its costs a little, so they count only past the budget.
function costDiffers(name, trace, shot, good, twin) {
  const limit = trace.budget[name];
  return limit > 0 && trace.first_frame + shot >= trace.budget.from &&
    trace[name][shot] > limit && good[name][twin] <= limit;
}

// Each is { name, isVariable, differs(shot, the good build's shot) }, the most telling first.
function signsOf(trace, good) {
  const variables = trace.variables.map(({ name, values }) => {
    const other = good.variables.find((variable) => variable.name === name);
    const differs = (shot, twin) => values[shot] !== other.values[twin];
    return other && { name, isVariable: true, differs };
  });
  return [
    ...variables.filter(Boolean),
    { name: 'The picture', differs: (shot, twin) => picturesDiffer(trace, shot, good, twin) },
    ...['work', 'period', 'stack'].map((name) => ({
      name: `The ${name}`, differs: (shot, twin) => costDiffers(name, trace, shot, good, twin),
    })),
  ];
}

// Returns { shot, name, isVariable }; or { shot } if the two had other buttons from there on; or
// undefined if they are alike throughout.
export function findParting(trace, good) {
  const signs = signsOf(trace, good);
  for (let shot = Math.max(0, shotIn(trace, good, 0)); shot < trace.count; shot++) {
    const twin = shotIn(good, trace, shot);
    if (twin >= good.count || trace.buttons[shot] !== good.buttons[twin]) return { shot };
    const sign = signs.find(({ differs }) => differs(shot, twin));
    if (sign) return { shot, ...sign };
    if (!isWhole(trace, shot) && isWhole(good, twin)) return { shot, name: 'The program' };
  }
  return undefined;
}
