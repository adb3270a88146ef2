import type { Page } from '../page';
import { inLayout } from '../parse/mapped-text';
import { lastAtOrBelow, lineEnd, nextLineStart } from '../text';
import type { Range } from '../types';
import { opening } from './shared/markup';

const DIRECTIVE = /^\s*first-read-(disable-next-line|disable|enable)(?=\s|$)([^]*)$/;

interface Directive extends Range {
  kind: string;
  /** Empty for all rules. */
  rules: string[];
  /** The comment's place in the tree. */
  index: number;
}

/** The next line that is not blank or another directive, with the rest of any tag or script that starts on it. */
function nextLine(page: Page, directive: Directive, byStart: Map<number, Directive>): Range {
  const { source, tree } = page;
  let start = 0;
  for (let above: Directive | undefined = directive; above; above = byStart.get(start)) {
    start = nextLineStart(source, above.end);
    start += /^\s*/.exec(source.slice(start, start + 2000))![0].length;
  }
  const lastOnLine = lineEnd(source, start);
  let end = lastOnLine + 1;
  for (let i = directive.index; tree.nodes[i]?.start < lastOnLine; i++) {
    const node = tree.nodes[i];
    if (node.type === 'element' && node.end > end)
      end = Math.max(end, /^(script|title|style)$/.test(node.tag) ? node.end : opening(page, node).end);
  }
  return { start, end };
}

/** Returns a test for whether the page's comments switch a rule off at an offset. */
export function disabledByComments(page: Page): (rule: string) => (offset: number) => boolean {
  const directives = page.comments.flatMap(({ value, start, end, index }): Directive[] => {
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
            index,
          },
        ]
      : [];
  });
  const byStart = new Map(directives.map((directive) => [directive.start, directive]));
  const placed = directives.map((directive) =>
    directive.kind === 'disable-next-line' ? { ...directive, ...nextLine(page, directive, byStart) } : directive,
  );
  const firstText = page.content.blocks.find(
    ({ texts: [{ start }] }) => !inLayout(start) && start >= page.frontMatter.bodyStart,
  )?.texts[0].start;
  return (rule) => {
    const own = placed.filter(({ rules }) => !rules.length || rules.includes(rule));
    const [lines, switches] = [true, false].map((isLine) =>
      own.filter(({ kind }) => (kind === 'disable-next-line') === isLine),
    );
    const [lineStarts, switchStarts] = [lines, switches].map((list) => list.map(({ start }) => start));
    // A comment above all text covers the front matter and the head too.
    const atTop = switches[lastAtOrBelow(switchStarts, firstText ?? Infinity)];
    return (offset) =>
      offset < lines[lastAtOrBelow(lineStarts, offset)]?.end ||
      (switches[lastAtOrBelow(switchStarts, offset)] ?? atTop)?.kind === 'disable';
  };
}
