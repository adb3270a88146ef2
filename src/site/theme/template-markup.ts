import { VOID_TAGS, words } from '../../core/document/tree';
import type { FileText } from '../../core/origin';
import { startTagAt } from '../../core/source/tags';
import { matchAt } from '../../core/text';
import type { Offset, Range } from '../../core/types';

// The tags and elements of a template as it is written.

const TAG_OR_COMMENT = /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1\s*>|<(\/?)([a-z][\w:.-]*)|\{\{.*?\}\}|\{%.*?%\}/gi;
/** The tags in such code are not printed there: it is a comment, or looks for them in the content. */
const QUOTES_TAGS = /^\{\{-?\s*\/\*|\b(?:find|replace)RE|\|\s*(?:split|replace|remove)\w*:/;

/** In a browser, the end tags of these end any element that was left open inside them. */
const ENDS_WHAT_IS_OPEN = words('div ul ol dl nav section article aside main header footer');

/** A browser passes over the end tag of one of these that is not open. */
const MAY_BE_STRAY = words('a span b i em strong p br');

export interface WrittenTag extends Range {
  name: string;
  kind: 'opens' | 'closes' | 'empty';
}

export const writtenTagAt = (file: FileText, start: Offset): ReturnType<typeof startTagAt> =>
  startTagAt({ file, start, end: file.text.length });

/** The tags from an offset on, up to one that has no end. */
function* tagsFrom(file: FileText, from: Offset): Generator<WrittenTag> {
  let at = from;
  for (let match; (match = matchAt(TAG_OR_COMMENT, file.text, at));) {
    const { index: start, 0: whole, 2: slash, 3: name } = match;
    const mayPrintTags = whole.startsWith('{') && !QUOTES_TAGS.test(whole);
    at = start + (mayPrintTags ? 1 : whole.length);
    if (!name) continue;
    const end = slash ? file.text.indexOf('>', at) + 1 : writtenTagAt(file, start)?.end;
    if (!end) return;
    at = end;
    if (slash) yield { name, kind: 'closes', start, end };
    else yield { name, kind: file.text[end - 2] === '/' || VOID_TAGS.has(name) ? 'empty' : 'opens', start, end };
  }
}

/** The outermost elements from an offset on, up to the end of their parent. It stops where tags do not pair up. */
export function elementsFrom(file: FileText, from: Offset): Range[] {
  const elements: Range[] = [];
  const open: string[] = [];
  let start = from;
  for (const tag of tagsFrom(file, from)) {
    if (!open.length) start = tag.start;
    if (tag.kind === 'opens') open.push(tag.name);
    if (tag.kind === 'closes') {
      const at = open.lastIndexOf(tag.name);
      if (at < 0 && open.length && MAY_BE_STRAY.has(tag.name)) continue;
      if (at < 0 || (at < open.length - 1 && !ENDS_WHAT_IS_OPEN.has(tag.name))) break;
      open.length = at;
    }
    if (!open.length) elements.push({ start, end: tag.end });
  }
  return elements;
}

export function elementAt(file: FileText, start: Offset): Range | undefined {
  const element = elementsFrom(file, start).at(0);
  return element?.start === start ? element : undefined;
}

/** The end tags whose elements start in another file. There is no answer if the file's own tags do not pair up. */
export function looseEndTags(file: FileText): WrittenTag[] | undefined {
  const loose: WrittenTag[] = [];
  const open: string[] = [];
  for (const tag of tagsFrom(file, 0)) {
    if (tag.kind === 'opens') open.push(tag.name);
    if (tag.kind !== 'closes') continue;
    if (!open.length) loose.push(tag);
    else if (open.pop() !== tag.name) return undefined;
  }
  return open.length ? undefined : loose;
}
