import type { FindHit, FindResult, PageName, WindowSize } from '../reader';
import type { Profile } from './profile';
import { formatWindow, windowAt } from './window';

const SHOWN_LINES = 4;
const MAX_HITS = 50;

function hitsIn(lines: string[], pattern: string): FindHit[] {
  const wanted = pattern.toLowerCase();
  const hits: FindHit[] = [];
  for (let line = 0; line < lines.length && hits.length < MAX_HITS; line++) {
    if (!lines[line].toLowerCase().includes(wanted)) continue;
    hits.push({
      line,
      label: `【${hits.length}†match at L${line}】`,
      excerpt: lines.slice(line, line + SHOWN_LINES),
      opensAt: line > SHOWN_LINES ? line - SHOWN_LINES : line,
    });
    line += SHOWN_LINES - 1;
  }
  return hits;
}

/** The readers' `find`: a substring test in lower case, on each wrapped line. */
export function find(profile: Profile, page: PageName, lines: string[], pattern: string, size: WindowSize): FindResult {
  const hits = hitsIn(lines, pattern);
  const miss = hits.length ? undefined : profile.findMiss(pattern);
  const listed = hits.flatMap(({ label, excerpt }) => ['', `# ${label}`, ...excerpt]).slice(1);
  const shown = miss === undefined ? listed : [miss];
  const heading = `Find results for text: \`${pattern}\` in \`${page.title}\` (${page.url}/find?pattern=${pattern})`;
  return { hits, miss, text: formatWindow(profile, heading, shown, windowAt(shown, 0, size)) };
}
