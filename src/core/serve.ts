import { printedTitle } from './build/draft';
import { readInBuild } from './build/in-build';
import { descriptionTag, printedHeadline } from './build/names';
import type { Cache } from './cache';
import { parsePage, type Served } from './document/document';
import { MappedText } from './document/mapped-text';
import { Unreadable } from './limits';
import { isPlainType } from './readers/access';
import { openSource } from './source';
import type { Draft, Source } from './source/source';
import { afterBom, escapeHtml } from './text';
import type { AnalyzeOptions } from './types';

/** `problem` says why the layout could not be used. The page is the best that could be had. */
type Result = Served & { problem?: string };

/** The page with no layout: only the title that one would print. */
function alone(draft: Draft, { served }: Cache): Served {
  const hasH1 = /<h1[\s>]/i.test(draft.html.text);
  const head = `<title>${escapeHtml(draft.title?.text ?? draft.headline ?? '')}</title>${descriptionTag(draft)}`;
  const html = new MappedText(draft.file).put(`<!doctype html><html><head>${head}</head><body><main>`);
  const title = printedTitle(draft, hasH1);
  if (title) html.copy(printedHeadline(title));
  return { tree: parsePage(html.copy(draft.html), served), contentFile: draft.file, lacksLayout: true };
}

/** The page that would be served for a source. */
export function serve(source: Source, options: AnalyzeOptions, cache: Cache): Result {
  const { file, frontMatter, draft } = source;
  const { layout } = options;
  if (!draft && isPlainType(options.contentType)) {
    // After this tag, a parser takes all the rest as text.
    const html = new MappedText(file).put('<!doctype html><plaintext>').copy(MappedText.of(file, afterBom(file.text)));
    return { tree: parsePage(html), contentFile: file, isPlainText: true };
  }
  if (!draft) return { tree: parsePage(MappedText.of(file, frontMatter.bodyStart), cache.served), mayBePartial: true };
  if (!layout || frontMatter.error) return alone(draft, cache);

  function draftOf(text: string): Draft | undefined {
    try {
      const other = openSource(text, options, cache.sections);
      return (other.frontMatter.error ?? other.syntaxError) ? undefined : other.draft;
    } catch (error) {
      if (error instanceof Unreadable) return undefined;
      throw error;
    }
  }

  try {
    return readInBuild(draft, layout, options, draftOf, cache);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...alone(draft, cache), problem: `The layout ${layout.path} cannot be used. ${error.message}` };
  }
}
