import { findEntry, findFrontMatter } from './parse/front-matter-block';
import { indentBefore, lineEnding, overlaps } from './text';
import type { Edit, Finding, Language, Range } from './types';

export const writeComment = (text: string, language: Language): string =>
  language === 'mdx' ? `{/* ${text} */}` : `<!-- ${text} -->`;

/** The first place after the front matter, the doctype or the XML declaration, where a comment may go. */
function topOfPage(text: string): number {
  const block = findFrontMatter(text);
  const from = block?.bodyStart ?? (text.startsWith('\ufeff') ? 1 : 0);
  return (
    from +
    (/^(?:\s*<(?:\?xml|!doctype)[^>]*>)+(?:[ \t]*(?:\r\n|\n|\r))?/i.exec(text.slice(from, from + 1000))?.[0].length ??
      0)
  );
}

/** A comment on a line of its own at the top of the page. */
export function commentAtTop(text: string, language: Language, comment: string): Edit {
  const at = topOfPage(text);
  const eol = lineEnding(text);
  const lead = at > 1 && at === text.length && !/[\r\n]$/.test(text) ? eol : '';
  return { start: at, end: at, text: lead + writeComment(comment, language) + eol + (language === 'mdx' ? eol : '') };
}

/** The range with its line end and indentation, when nothing else is on its lines. */
export function wholeLines(text: string, { start, end }: Range): Range {
  const indent = indentBefore(text, start);
  const rest = /^[ \t]*(?:\r\n|\n|\r|$)/.exec(text.slice(end, end + 200))?.[0];
  return indent === undefined || rest === undefined
    ? { start, end }
    : { start: start - indent.length, end: end + rest.length };
}

/** Adds `key: value` to the front matter, in its own format. */
export function frontMatterEntry(text: string, key: string, value: string | string[]): Edit {
  const block = findFrontMatter(text);
  const eol = lineEnding(text);
  const written = Array.isArray(value) ? writeList(value) : JSON.stringify(value);
  const top = text.startsWith('\ufeff') ? 1 : 0;
  if (!block) return { start: top, end: top, text: `---${eol}${key}: ${written}${eol}---${eol}` };
  if (block.format === 'json')
    return { start: block.start + 1, end: block.start + 1, text: `${eol}  "${key}": ${written},` };
  const existing = findEntry(text, block, key);
  const entry = `${key}${block.format === 'toml' ? ' =' : ':'} ${written}`;
  // In TOML, a key after a `[table]` would belong to that table.
  const at = block.format === 'toml' ? block.start : block.end;
  return existing ? { ...existing.entry, text: entry } : { start: at, end: at, text: entry + eol };
}

export const writeList = (items: string[]): string => `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;

/** The edits of each finding's safe fix, leaving out a fix that touches an earlier one. */
export function safeEdits(findings: Finding[]): Edit[] {
  const edits: Edit[] = [];
  for (const finding of findings) {
    const own = finding.fixes.find(({ safe }) => safe)?.edits ?? [];
    const wide = edits.filter(({ start, end }) => end > start);
    if (!own.some((edit) => wide.some((other) => overlaps(edit, other)))) for (const edit of own) edits.push(edit);
  }
  return edits;
}
