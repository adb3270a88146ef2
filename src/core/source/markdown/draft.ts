import { frontMatterParts, quotedPhrases } from '../drafts';
import type { Draft } from '../source';
import { headingsOf } from './headings';
import { isUnknown } from './inserts';
import type { ParsedMarkdown } from './parse';
import { markdownToHtml } from './to-html';

export function markdownDraft(markdown: ParsedMarkdown): Draft {
  const { inserts, dialect, enclosures } = markdown;
  const parts = frontMatterParts(markdown);
  return {
    ...parts,
    html: markdownToHtml(markdown),
    headline: headingsOf(markdown).find(({ level }) => level === 1)?.text,
    phrases: [...parts.phrases, ...inserts.all.filter(isUnknown).flatMap(({ origin }) => quotedPhrases(origin))],
    enclosures,
    printsTitle: dialect.printsTitle,
  };
}
