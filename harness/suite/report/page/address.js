// The page's address holds all that is in view, so a link, a reload and Back all restore it:
//
//   #12/1?frame=4&filter=wall    scenario 12, its first bug build, frame 4
//   #coverage/2?line=40          the third covered file

// Browsers refuse to change the address more often than about ten times a second.
const WRITING_PAUSE_MS = 120;

export function parseAddress(hash) {
  const [path, ...query] = hash.slice(1).split('?');
  const [subject, part = ''] = path.split('/');
  const { frame, line, filter } = Object.fromEntries(new URLSearchParams(query.join('?')));
  return { subject, part, frame, line, filter };
}

export function formatAddress({ subject, part = '', frame, line, filter }) {
  const query = new URLSearchParams(
    Object.entries({ frame, line, filter }).filter(([, value]) => value)).toString();
  return `#${subject}${part === '' ? '' : `/${part}`}${query && `?${query}`}`;
}

export class Address {
  // Takes in the browser's address, and drops any change that has not been written.
  read() {
    this.seen = location.hash;
    this.isWritten = true;
    this.now = parseAddress(location.hash);
    return this.now;
  }

  write() {
    if (this.isWritten || location.hash !== this.seen) return;
    history.replaceState(null, '', formatAddress(this.now));
    this.seen = location.hash;
    this.isWritten = true;
  }

  writeAndPause() {
    this.isPaused = !this.isWritten;
    this.write();
    if (this.isPaused) setTimeout(() => this.writeAndPause(), WRITING_PAUSE_MS);
  }

  // Changes the present entry of the browser's history.
  amend(changes) {
    Object.assign(this.now, changes);
    this.isWritten = false;
    if (!this.isPaused) this.writeAndPause();
  }

  // Adds an entry. The filter stays, and so does the frame among the tabs of one scenario.
  go({ subject, part, line }) {
    this.write();
    const { filter, frame } = this.now;
    const isTab = part && subject === this.now.subject;
    location.hash = formatAddress({ subject, part, line, filter, frame: isTab && frame });
  }
}
