import type { Profile } from './profile';

const SHOWN_LINES = 4;
const MAX_HITS = 50;

export interface FindResult {
  /** The line of each hit. */
  hits: number[];
  /** The result page's lines. */
  lines: string[];
}

/** The lines with each link marker reduced to its text, also where a marker is split across a wrap. */
export function withoutMarkers(lines: string[]): string[] {
  const newlines = (text: string): string => text.replace(/[^\n]/g, '');
  return lines
    .join('\n')
    .replace(
      /【([\d\n]+)†([^†】]*)(†[^†】]*)?】/g,
      (_, number: string, text: string, host = '') => newlines(number) + text + newlines(host as string),
    )
    .split('\n');
}

/** The reader's `find`: a substring test in lower case, on each wrapped line. */
export function find(profile: Profile, lines: string[], pattern: string): FindResult {
  const plain = withoutMarkers(lines);
  const wanted = pattern.toLowerCase();
  const hits: number[] = [];
  for (let line = 0; line < plain.length && hits.length < MAX_HITS; line++) {
    if (!plain[line].toLowerCase().includes(wanted)) continue;
    hits.push(line);
    line += SHOWN_LINES - 1;
  }
  const shown = hits.flatMap((line, i) => [
    ...(i ? [''] : []),
    `# 【${i}†match at L${line}】`,
    ...plain.slice(line, line + SHOWN_LINES),
  ]);
  return { hits, lines: hits.length ? shown : [profile.findMiss(pattern)] };
}

/** The line at which the reader opens a hit. */
export const reopenLine = (hit: number): number => (hit > SHOWN_LINES ? hit - SHOWN_LINES : hit);

export const findHeading = (pattern: string, title: string, url: string): string =>
  `Find results for text: \`${pattern}\` in \`${title}\` (${url}/find?pattern=${pattern})`;
