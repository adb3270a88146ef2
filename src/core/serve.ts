import type { Served } from './document/document';
import { MappedText } from './document/mapped-text';
import { bareFrame, builtFrame, type Frame, type ParsedLayout, parseLayout } from './layout/frame';
import { Unreadable } from './limits';
import type { HtmlSource } from './source/html';
import type { ParsedMarkdown } from './source/markdown/parse';
import { MarkdownSource } from './source/markdown/source';
import type { AnalyzeOptions, Layout } from './types';

/** Holds the last layout that was read, for a caller that analyses the same page again. */
export interface LayoutCache {
  parsed?: ParsedLayout;
  framed?: { key: string; frame: Frame };
}

/** `problem` says why the layout could not be used. The HTML is the best that could be had. */
type Result = Served & { problem?: string };

function frameFor(layout: Layout, markdown: ParsedMarkdown, options: AnalyzeOptions, cache: LayoutCache): Frame {
  if (cache.parsed?.file.text !== layout.html || cache.parsed.file.path !== layout.path) {
    cache.parsed = parseLayout({ path: layout.path, text: layout.html });
    cache.framed = undefined;
  }
  // With no record of what was built, the old content is found by the current text.
  const key = JSON.stringify([
    { ...layout, html: '' },
    layout.builtFrom ?? markdown.file.text,
    options.contentSelector,
    options.dialect,
    options.language,
  ]);
  if (cache.framed?.key !== key) cache.framed = { key, frame: builtFrame(cache.parsed, layout, markdown, options) };
  return cache.framed.frame;
}

function serveMarkdown(markdown: ParsedMarkdown, options: AnalyzeOptions, cache: LayoutCache): Result {
  const { layout } = options;
  const alone = (): Served => ({ html: bareFrame(markdown), contentFile: markdown.file, lacksLayout: true });
  if (!layout || markdown.frontMatter.error) return alone();
  try {
    return { html: frameFor(layout, markdown, options, cache)(markdown), contentFile: markdown.file, layout };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...alone(), problem: `The layout ${layout.path} cannot be used. ${error.message}` };
  }
}

/** The HTML that would be served for a source. */
export function serve(source: HtmlSource | MarkdownSource, options: AnalyzeOptions, cache: LayoutCache): Result {
  if (source instanceof MarkdownSource) return serveMarkdown(source.parsed, options, cache);
  return { html: MappedText.of(source.file, source.frontMatter.bodyStart), isAsWritten: true };
}
