import { baseAddress, type Document } from '../../document/document';
import type { Range } from '../../types';
import type { PageName, Reader, ReaderFacts, ReaderText } from '../reader';
import { find } from './find';
import { linearize } from './linearize';
import { literalTree } from './literal-tree';
import { Markers } from './markers';
import { Output } from './output';
import type { Profile } from './profile';
import { spansOf } from './spans';
import { formatWindow, shareBefore, windowAt } from './window';

function wrappedLines(profile: Profile, text: string): Range<'read'>[] {
  const lines: Range<'read'>[] = [];
  let offset = 0;
  for (const line of text.split('\n')) {
    for (const { start, end } of profile.wrap(line)) lines.push({ start: offset + start, end: offset + end });
    offset += line.length + 1;
  }
  return lines;
}

function read(profile: Profile, document: Document, showsTargets: boolean): ReaderText {
  const { url } = document;
  const { tree, placeInDocument } = literalTree(document);
  const markers = new Markers(tree, {
    url,
    base: profile.honoursBase ? baseAddress(tree, url) : url,
    showsTargets,
    characters: (node) => profile.characters(node.value, node, tree),
  });
  const preamble = profile.preamble(url);
  const output = new Output(preamble);
  linearize(profile, { tree, markers }, output);
  const text = output.finish();
  const spans = spansOf(tree, output.runs, markers.links, (element) => placeInDocument(element).origin);
  const runs = tree === document ? output.runs : output.runs.map((run) => ({ ...run, ...placeInDocument(run.node) }));
  return { text, pageStart: preamble.length, lines: wrappedLines(profile, text), runs, spans };
}

/** A page with no title goes by its host. */
function headingOf({ title, url }: PageName): string {
  const host = /\/\/([^/?#]*)/.exec(url)?.[1];
  return `${title || host || url} (${url})`;
}

/** OpenAI's readers share a parser, a linearizer, a window and a find. */
export function openAiReader(facts: ReaderFacts, profile: Profile): Reader {
  return {
    ...facts,
    read: (document, { showsTargets }) => read(profile, document, showsTargets),
    windowAt,
    shareBefore,
    formatWindow: (page, lines, window) => formatWindow(profile, headingOf(page), lines, window),
    find: (page, lines, pattern, size) => find(profile, page, lines, pattern, size),
  };
}
