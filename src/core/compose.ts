import { bareFrame, builtFrame, type Frame, type ParsedLayout, parseLayout } from './layout/frame';
import { LIMITS, Unreadable } from './limits';
import { parseFrontMatter } from './parse/front-matter';
import type { FrontMatter } from './parse/front-matter-block';
import { MappedText } from './parse/mapped-text';
import { type MarkdownDocument, parseMarkdown } from './parse/markdown';
import { formatNumber, utf8Length } from './text';
import type { AnalyzeOptions, Layout } from './types';

/** The HTML that would be served for a text. */
export interface Composed {
  html: MappedText;
  frontMatter: FrontMatter;
  markdown?: MarkdownDocument;
  /** The layout, if it could be used. */
  layout?: Layout;
  /** What went wrong on the way. The HTML is the best that could be had. */
  problem?: string;
}

/** Holds the last layout that was read, for a caller that analyses the same page again. */
export interface LayoutCache {
  parsed?: ParsedLayout;
  framed?: { key: string; frame: Frame };
}

function frameFor(layout: Layout, document: MarkdownDocument, options: AnalyzeOptions, cache: LayoutCache): Frame {
  if (cache.parsed?.source !== layout.html)
    Object.assign(cache, { parsed: parseLayout(layout.html), framed: undefined });
  // With no record of what was built, the old content is found by the current text.
  const key = JSON.stringify([
    { ...layout, html: '' },
    layout.builtFrom ?? document.source,
    options.contentSelector,
    options.dialect,
    options.language,
  ]);
  if (cache.framed?.key !== key) cache.framed = { key, frame: builtFrame(cache.parsed!, layout, document, options) };
  return cache.framed.frame;
}

function composeMarkdown(text: string, options: AnalyzeOptions, cache: LayoutCache): Composed {
  const markdown = parseMarkdown(text, options);
  const { frontMatter } = markdown;
  const { layout } = options;
  let problem = frontMatter.error ?? markdown.syntaxError;
  try {
    if (layout && !frontMatter.error)
      return { html: frameFor(layout, markdown, options, cache)(markdown), frontMatter, markdown, layout, problem };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    problem ??= `The layout ${layout?.path} cannot be used. ${error.message}`;
  }
  return { html: bareFrame(markdown), frontMatter, markdown, problem };
}

function exceeds(text: string, bytes: number): boolean {
  return text.length > bytes || (text.length * 3 > bytes && utf8Length(text) > bytes);
}

function sizeProblem(language: AnalyzeOptions['language']): string {
  const [limit, kind] = language === 'html' ? [LIMITS.htmlBytes, 'HTML'] : [LIMITS.markdownBytes, 'Markdown'];
  return `The file is over the limit of ${limit / 1e6} MB (${formatNumber(limit)} bytes) of ${kind}.`;
}

function isBinary(text: string): boolean {
  const sample = text.slice(0, 4096);
  // eslint-disable-next-line no-control-regex
  return (sample.match(/[\0-\x08\x0e-\x1a]/g)?.length ?? 0) > Math.max(2, sample.length / 50);
}

export function compose(text: string, options: AnalyzeOptions, cache: LayoutCache): Composed {
  if (isBinary(text)) throw new Unreadable('The file is binary, not text.');
  if (exceeds(text, options.language === 'html' ? LIMITS.htmlBytes : LIMITS.markdownBytes))
    throw new Unreadable(sizeProblem(options.language));
  if (options.language !== 'html') return composeMarkdown(text, options, cache);
  const frontMatter = parseFrontMatter(text);
  return {
    html: MappedText.of(text.slice(frontMatter.bodyStart), frontMatter.bodyStart),
    frontMatter,
    problem: frontMatter.error,
  };
}
