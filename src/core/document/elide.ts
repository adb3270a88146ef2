import { lastAtOrBelow } from '../lists';
import type { Offset } from '../types';
import { tagged, type Tree } from './tree';

/*
 * Inline scripts and styles are often half of a page's bytes, and the parser would take them character by character.
 * They are set aside before the parse, and put back in the tree after it.
 */

const OPENING = /<!--|<(script|style)(?:\s(?:[^<>"']|"[^"]*"|'[^']*'){0,1000})?(?<!\/)>/gi;
const CLOSINGS: Readonly<Record<string, RegExp>> = { script: /<\/script[\s/>]/gi, style: /<\/style[\s/>]/gi };
const WORTH_ELIDING = 200;
const STAND_IN = /^\ufdd2(\d+)$/;

export interface Elided {
  text: string;
  bodies: string[];
  /** Where an offset into `text` is in the HTML that it was made from. */
  offsetInHtml: (offset: number) => Offset<'html'>;
}

export function elideCode(text: string): Elided {
  const opening = new RegExp(OPENING);
  const bodies: string[] = [];
  /** Where each stand-in ends, and how much has been left out up to there. */
  const standInEnds: number[] = [];
  const omitted: number[] = [];
  let shortened = '';
  let copied = 0;
  for (let match; (match = opening.exec(text));) {
    const start = opening.lastIndex;
    const closing = new RegExp(match[1] ? CLOSINGS[match[1].toLowerCase()] : /-->/g);
    closing.lastIndex = start;
    const end = closing.exec(text)?.index;
    if (end === undefined) break;
    opening.lastIndex = end;
    const body = text.slice(start, end);
    // After `<!--`, a `<script` changes where a script ends.
    if (!match[1] || body.length < WORTH_ELIDING || (body.includes('<!--') && /<script/i.test(body))) continue;
    shortened += `${text.slice(copied, start)}\ufdd2${bodies.length}`;
    copied = end;
    bodies.push(body);
    standInEnds.push(shortened.length);
    omitted.push(end - shortened.length);
  }
  return {
    text: shortened + text.slice(copied),
    bodies,
    offsetInHtml: (offset) => offset + (omitted[lastAtOrBelow(standInEnds, offset)] ?? 0),
  };
}

/** Returns false if something that looked like a script was none, as inside an attribute or a `textarea`. */
export function restoreCode(tree: Tree, bodies: string[]): boolean {
  let restored = 0;
  for (const {
    children: [code],
  } of [...tagged(tree, 'script'), ...tagged(tree, 'style')]) {
    const body = code?.type === 'text' && bodies[Number(STAND_IN.exec(code.value)?.[1])];
    if (!body) continue;
    code.value = body;
    restored++;
  }
  return restored === bodies.length;
}
