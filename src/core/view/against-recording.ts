import { diffArrays } from 'diff';
import { routeKey } from '../address';
import { examine } from '../analyze';
import { Unreadable } from '../limits';
import { numberedLine, type Recording, withoutCounters } from '../readers/recording';
import { count } from '../text';
import type { AnalyzeOptions, ReaderName } from '../types';

/** So many lines around a difference are shown with it. */
const CONTEXT = 2;
/** A shorter line may stand in several places. */
const TELLING_LENGTH = 30;

interface Row {
  sign: '-' | '+' | ' ';
  text: string;
  line: number;
}

/** Our read beside one that a reader really gave, over the recording's lines. */
export interface AgainstRecording {
  reader: ReaderName;
  recorded: string[];
  ours: string[];
  /** How many of the recorded lines we have too, in their order. */
  same: number;
  isIdentical: boolean;
  summary: string;
  /** The numbered lines that differ, after `-` for the recording's and `+` for ours. */
  diff: string[];
}

/** Where the recorded window starts in our lines, which an edit above it may have moved. */
function startOf(recorded: string[], ours: string[], firstLine: number): number {
  const telling = recorded.findIndex((line) => line.length >= TELLING_LENGTH && ours.includes(line));
  if (!firstLine || telling < 0 || ours[firstLine + telling] === recorded[telling]) return firstLine;
  return Math.max(0, ours.indexOf(recorded[telling]) - telling);
}

function rowsOf(all: string[], { firstLine, lines: recorded }: Recording): Row[] {
  const [theirs, ours] = [recorded, all].map((lines) => lines.map(withoutCounters));
  const start = startOf(theirs, ours, firstLine);
  const at = { recorded: 0, ours: start };
  const rows: Row[] = [];
  for (const { added, removed, count: length } of diffArrays(theirs, ours.slice(start, start + theirs.length * 2))) {
    for (let i = 0; i < length; i++) {
      if (removed) rows.push({ sign: '-', text: recorded[at.recorded], line: firstLine + at.recorded });
      else rows.push({ sign: added ? '+' : ' ', text: all[at.ours], line: at.ours });
      if (!added) at.recorded++;
      if (!removed) at.ours++;
    }
  }
  // Our lines after the recorded window are no difference, unless they stand in for its last ones.
  const last = rows.findLastIndex(({ sign }) => sign !== '+');
  return rows.slice(0, last + 1 + last - rows.findLastIndex(({ sign }, i) => i <= last && sign !== '-'));
}

function compare(text: string, options: AnalyzeOptions, recording: Recording): AgainstRecording {
  const { analysis, reader, page } = examine(text, options, { rules: [] });
  if (!page) throw new Unreadable(analysis.incomplete);
  const { firstLine, lines: recorded } = recording;
  const all = analysis.lines.map((line) => line.trimEnd());
  const rows = rowsOf(all, recording);
  const ours = rows.filter(({ sign }) => sign !== '-').map((row) => row.text);
  const same = rows.filter(({ sign }) => sign === ' ').length;
  const isIdentical = recorded.every((line, i) => line === all[firstLine + i]);
  const isNearChange = (i: number): boolean =>
    i >= 0 && rows.slice(Math.max(0, i - CONTEXT), i + CONTEXT + 1).some(({ sign }) => sign !== ' ');
  return {
    reader: reader.name,
    recorded,
    ours,
    same,
    isIdentical,
    summary: summarize(reader.label, { same, recorded: recorded.length, ours: ours.length }, isIdentical),
    diff: rows.flatMap((row, i) => {
      if (isNearChange(i)) return `${row.sign} ${numberedLine(row.text, row.line)}`;
      return isNearChange(i - 1) ? '…' : [];
    }),
  };
}

function summarize(
  label: string,
  { same, recorded, ours }: Record<'same' | 'recorded' | 'ours', number>,
  isIdentical: boolean,
): string {
  if (isIdentical)
    return `All ${count(recorded, 'recorded line')} are the same as our ${label} read, with the same numbers.`;
  if (same === recorded && same === ours)
    return `All ${count(recorded, 'recorded line')} are in our ${label} read, but their lines or links have other numbers.`;
  return `${same} of ${count(recorded, 'recorded line')} are in our ${label} read, which has ${count(ours - same, 'other')} among them. The page may have changed since, or the reader has.`;
}

/** Compares with each reader that the recording may come from, and gives the nearest. */
export function againstRecording(text: string, options: AnalyzeOptions, recording: Recording): AgainstRecording {
  const nearness = ({ same, isIdentical }: AgainstRecording): number => same + Number(isIdentical);
  const url = recording.url ?? options.url;
  const nearest = recording.readers
    .map((reader) => compare(text, { ...options, url, reader }, recording))
    .reduce((best, other) => (nearness(other) > nearness(best) ? other : best));
  const isOtherPage = nearest.same * 2 < nearest.recorded.length && routeKey(url ?? '') !== routeKey(options.url ?? '');
  return isOtherPage
    ? { ...nearest, summary: `${nearest.summary} Is this the page? The recording is of ${url}.` }
    : nearest;
}
