import type { Page } from '../page';
import { inLayout } from '../parse/mapped-text';
import { lineEnd, nextLineStart } from '../text';
import type { Range } from '../types';
import { opening } from './shared/markup';

const DIRECTIVE = /^\s*first-read-(disable-next-line|disable|enable)(?=\s|$)([^]*)$/;

interface Directive extends Range {
  kind: string;
  /** Empty for all rules. */
  rules: string[];
}

/** The next line that is not blank or another directive, with the rest of any tag or script that starts on it. */
function nextLine(page: Page, directive: Directive, all: Directive[]): Range {
  const { source } = page;
  let start = nextLineStart(source, directive.end);
  for (;;) {
    start += /^\s*/.exec(source.slice(start, start + 2000))![0].length;
    const stacked = all.find((other) => other.start === start);
    if (!stacked) break;
    start = nextLineStart(source, stacked.end);
  }
  const end = lineEnd(source, start);
  const last = page.tree.nodes.findLast((node) => node.type === 'element' && node.start >= start && node.start < end);
  if (last?.type !== 'element') return { start, end: end + 1 };
  return {
    start,
    end: Math.max(end + 1, /^(script|title|style)$/.test(last.tag) ? last.end : opening(page, last).end),
  };
}

/** Returns a test for whether the page's comments switch a rule off at an offset. */
export function disabledByComments(page: Page): (rule: string, offset: number) => boolean {
  const directives = page.comments.flatMap(({ value, start, end }): Directive[] => {
    const [, kind, rest] = DIRECTIVE.exec(value) ?? [];
    return kind
      ? [
          {
            kind,
            rules: rest
              .split(/\s--\s/)[0]
              .split(/[\s,]+/)
              .filter(Boolean),
            start,
            end,
          },
        ]
      : [];
  });
  if (!directives.length) return () => false;
  // A comment above all text covers the front matter and the head too.
  const firstText =
    page.content.blocks.find(({ texts }) => !inLayout(texts[0].start) && texts[0].start >= page.frontMatter.bodyStart)
      ?.texts[0].start ?? Infinity;
  const lines = directives
    .filter(({ kind }) => kind === 'disable-next-line')
    .map((directive) => ({ ...directive, ...nextLine(page, directive, directives) }));
  return (rule, offset) => {
    const names = ({ rules }: Directive): boolean => !rules.length || rules.includes(rule);
    if (lines.some((line) => names(line) && line.start <= offset && offset < line.end)) return true;
    const switches = directives.filter((directive) => directive.kind !== 'disable-next-line' && names(directive));
    const last = switches.findLast(({ start }) => start <= offset);
    return last ? last.kind === 'disable' : switches.findLast(({ start }) => start < firstText)?.kind === 'disable';
  };
}
