import type { MappedText, Rewrite } from './mapped-text';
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
  html: MappedText;
  bodies: string[];
}

export function elideCode(source: MappedText): Elided {
  const { text } = source;
  const opening = new RegExp(OPENING);
  const rewrites: Rewrite[] = [];
  const bodies: string[] = [];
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
    rewrites.push({ start, end, parts: [`\ufdd2${bodies.push(body) - 1}`] });
  }
  return { html: source.rewrite(rewrites), bodies };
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
