// What keys do. Letters work anywhere but in the filter; arrows and Space go to what has the focus.

function filterKeys({ list, open }) {
  return {
    Enter: () => open(list.matches[0]),
    Escape: () => list.filter.blur(),
    ArrowDown: () => list.focusRow(0),
  };
}

function letterKeys({ list, open, player }) {
  const nextMiss = document.getElementById('next-miss');
  return {
    'j': () => open(list.neighbour(1)),
    'k': () => open(list.neighbour(-1)),
    '/': () => list.filter.select(),
    't': player && (() => player.focus()),
    'n': nextMiss && (() => nextMiss.click()),
  };
}

function rowKeys({ list }, row) {
  const index = list.rows().indexOf(row);
  return {
    ArrowDown: () => list.focusRow(index + 1),
    ArrowUp: () => list.focusRow(index - 1),
    Home: () => list.focusRow(0),
    End: () => list.focusRow(Infinity),
  };
}

function playerKeys({ player }, target, stride) {
  return {
    'ArrowLeft': () => player.seek(player.shot - stride),
    'ArrowRight': () => player.seek(player.shot + stride),
    'Home': () => player.seek(0),
    'End': () => player.seek(Infinity),
    ' ': !target.matches('button, [type=checkbox]') && (() => player.toggle()),
  };
}

function keysAt(page, { target, shiftKey }) {
  if (target === page.list.filter) return filterKeys(page);
  const isPlayers = page.player && target.matches('body, main, .stage :not(select)');
  return {
    ...letterKeys(page),
    ...(target.matches('a') && { ' ': () => target.click() }),
    ...(target.matches('#scenarios a') && rowKeys(page, target)),
    ...(isPlayers && playerKeys(page, target, shiftKey ? 10 : 1)),
  };
}

// `page` is { list, player, open(scenario) }.
export function listenToKeys(page) {
  document.addEventListener('keydown', (event) => {
    const action = !event.ctrlKey && !event.metaKey && !event.altKey &&
      keysAt(page, event)[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
