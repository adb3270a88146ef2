import { remembered } from '../../lists';
import { utf8Length } from '../../text';
import { codePoints } from '../lines';
import type { ReadWindow, WindowSize } from '../reader';
import { numberedLine } from '../recording';
import type { Profile } from './profile';
import { tokenTexts } from './vocabulary';

/** After an edit most numbered lines are as they were, so their tokens are kept, up to so many lines. */
const MOST_REMEMBERED = 20_000;
const LONGEST_REMEMBERED = 600;
const known = new Map<string, number[]>();

const numbered = (lines: string[], line: number): string =>
  numberedLine(lines[line], line) + (line < lines.length - 1 ? '\n' : '');

/** Each token's length, in a numbered line. No o200k_base token runs on from a newline into the next line's `L`. */
function tokenLengths(lines: string[], line: number): number[] {
  const text = numbered(lines, line);
  if (text.length > LONGEST_REMEMBERED) return tokenTexts(text).map(codePoints);
  if (known.size > MOST_REMEMBERED) known.clear();
  return remembered(known, text, () => tokenTexts(text).map(codePoints));
}

/**
 * What a budget of tokens buys of some lines. The published reader adds up its tokens' lengths one by one, which counts
 * a character that is split across tokens more than once; so does this.
 */
function bought(lines: string[], from: number, to: number, budget: number): { tokens: number; characters: number } {
  let [tokens, characters] = [0, 0];
  for (let line = from; line < to && tokens < budget; line++) {
    const lengths = tokenLengths(lines, line);
    for (let i = 0; i < lengths.length && tokens < budget; i++, tokens++) characters += lengths[i];
  }
  return { tokens, characters };
}

/** A token is at least a byte, so the rest of a short page fits without the vocabulary being loaded. */
function surelyFits(lines: string[], from: number, budget: number): boolean {
  let rest = '';
  for (let line = from; line < lines.length && rest.length <= budget; line++) rest += numbered(lines, line);
  return rest.length <= budget && utf8Length(rest) <= budget;
}

/** The window that opens at a line. It ends with the line that holds the first token past the budget. */
export function windowAt(lines: string[], firstLine: number, size: WindowSize): ReadWindow {
  if (surelyFits(lines, firstLine, size.size)) return { firstLine, lastLine: lines.length - 1 };
  let left = bought(lines, firstLine, lines.length, size.size).characters;
  let lastLine = firstLine;
  for (; lastLine < lines.length - 1; lastLine++) {
    left -= codePoints(numbered(lines, lastLine));
    if (left < 0) break;
  }
  return { firstLine, lastLine };
}

/** The share of a window's budget that the lines before `line` take, up to all of it. */
export function shareBefore(lines: string[], line: number, { size }: WindowSize): number {
  return bought(lines, 0, line, size).tokens / size;
}

/** A window exactly as the agent gets it: the header, then the numbered lines. */
export function formatWindow(
  profile: Profile,
  heading: string,
  lines: string[],
  { firstLine, lastLine }: ReadWindow,
): string {
  const body = lines.slice(firstLine, lastLine + 1).map((text, i) => numberedLine(text, firstLine + i));
  return [heading, ...profile.windowHeader(firstLine, lastLine, lines.length), ...body].join('\n');
}
