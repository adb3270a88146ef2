import { Parser } from 'htmlparser2';
import { BLOCK_TAGS } from '../document/content/blocks';
import { words } from '../document/tree';
import { LIMITS } from '../limits';
import { isLongerThan } from '../readers/access';
import { parseFrontMatter } from '../source/front-matter';
import { findFrontMatter, textValue } from '../source/front-matter-block';
import { SketchedSource } from '../source/sketch/source';
import { lettersOf } from '../text';
import type { Language } from '../types';
import { CONTENT_MARK } from './slot';
import { keysOf } from './words';

// A page is found among thousands by its runs of words. That needs no tree, so a streaming parser reads it.

const RUN_WORDS = 4;
/** So many of a source's runs are looked for, from all over it. */
const MOST_PROBES = 200;
const SKIPPED = words('script style svg template nav');
const HOLDS_CONTENT = words('p div main h1 h2 article li td pre');
/** A minifier may leave out other end tags, but never these. */
const MUST_END = words('div main article script nav ul title');
/** A page with more words has something to say before it redirects. */
const MOST_REDIRECT_WORDS = 50;
const LINK_TARGET_OR_TAG = /\]\([^()\s]*\)|<[^<>]*>|\{[{%][^{}]*[%}]\}|https?:\/\/\S+/g;
const END_LENGTH = 100;
const FNV = { start: 0x811c9dc5, prime: 0x01000193 };

export interface PagePrint {
  /** A hash of each distinct run of words outside its menus. */
  runs: Uint32Array;
  /** The letters of its title. */
  title: string;
  isRedirect: boolean;
}

export interface SourcePrint {
  probes: Uint32Array;
  /** How many runs it has in all. */
  size: number;
  title: string;
}

function runsOf(text: string): number[] {
  const hashes = keysOf(text).map((key) => {
    let hash = FNV.start;
    for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), FNV.prime);
    return hash;
  });
  const runs: number[] = [];
  for (let i = 0; i + RUN_WORDS <= hashes.length; i++) {
    let hash = FNV.start;
    for (let k = i; k < i + RUN_WORDS; k++) hash = Math.imul(hash ^ (hash >>> 15) ^ hashes[k], FNV.prime);
    runs.push(hash >>> 0);
  }
  return runs;
}

interface Scan extends Omit<PagePrint, 'runs'> {
  blocks: string[];
  isHalfWritten: boolean;
}

function scan(html: string): Scan {
  const found = { title: '', blocks: [''], refreshes: false, hasContent: false, isUnclosed: false, isEnded: false };
  let skipping = 0;
  let inTitle = false;
  let isPastEnd = false;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (SKIPPED.has(tag)) skipping++;
      if (BLOCK_TAGS.has(tag)) found.blocks.push('');
      inTitle = tag === 'title' && !skipping;
      found.hasContent ||= HOLDS_CONTENT.has(tag);
      found.refreshes ||= tag === 'meta' && /refresh/i.test(attributes['http-equiv'] ?? '');
    },
    onclosetag(tag) {
      if (SKIPPED.has(tag)) skipping--;
      if (BLOCK_TAGS.has(tag)) found.blocks.push('');
      inTitle = false;
      found.isUnclosed ||= isPastEnd && MUST_END.has(tag);
      found.isEnded ||= !isPastEnd && (tag === 'body' || tag === 'html');
    },
    ontext(text) {
      if (inTitle) found.title += text;
      else if (!skipping) found.blocks[found.blocks.length - 1] += ` ${text}`;
    },
  });
  parser.write(html);
  isPastEnd = true;
  parser.end();
  const { title, blocks, refreshes, hasContent, isUnclosed, isEnded } = found;
  const isRedirect = refreshes && keysOf(blocks.join(' ')).length <= MOST_REDIRECT_WORDS;
  const endsInTag = html.lastIndexOf('<') >= html.lastIndexOf('>');
  const isEmpty = !hasContent && !refreshes && !CONTENT_MARK.test(html);
  return {
    title: lettersOf(title),
    blocks,
    isRedirect,
    isHalfWritten: !isEnded && (isUnclosed || endsInTag || isEmpty),
  };
}

export function pagePrint(html: string): PagePrint {
  const { blocks, title, isRedirect } = scan(html);
  return { title, isRedirect, runs: Uint32Array.from(new Set(runsOf(blocks.join(' ')))).sort() };
}

/** Whether a build was cut off. Minifiers may leave out the last end tags, so their absence alone proves nothing. */
export const isHalfWritten = (html: string): boolean =>
  !/<\/html>\s*$/i.test(html.slice(-END_LENGTH)) && scan(html).isHalfWritten;

/** The letters of the blocks that some pages of a site all have. They are the theme's. */
export function sharedLetters(pages: string[]): string | undefined {
  const [first, ...others] = pages
    .map(scan)
    .filter(({ isRedirect }) => !isRedirect)
    .map(({ blocks }) => new Set(blocks.map(lettersOf)));
  return first && [...first].filter((block) => others.every((other) => other.has(block))).join(' ');
}

/** Markdown is near enough to its text to need no parse. Other languages have much that is not printed. */
function printedText(text: string, language: Language): string {
  if (language !== 'markdown' && language !== 'mdx') {
    const { draft } = new SketchedSource({ text }, language === 'html' ? 'template' : language);
    return scan(draft.html.text.replace(/\[unknown: [^\]]*\]/g, '')).blocks.join('\n\n');
  }
  return text.slice(findFrontMatter(text)?.bodyStart).replace(LINK_TARGET_OR_TAG, ' ');
}

export function sourcePrint(text: string, language: Language): SourcePrint {
  if (isLongerThan(text, LIMITS.markdownBytes)) return { probes: new Uint32Array(), size: 0, title: '' };
  const { data } = parseFrontMatter(text, true);
  const printed = printedText(text, language);
  const runs = [...new Set(printed.split(/\n\s*\n/).flatMap(runsOf))];
  const step = Math.ceil(runs.length / MOST_PROBES);
  const title = textValue(data.title) ?? /\S.*/.exec(printed)?.[0] ?? '';
  return {
    probes: Uint32Array.from(runs.filter((_, i) => i % step === 0)),
    size: runs.length,
    title: lettersOf(title),
  };
}
