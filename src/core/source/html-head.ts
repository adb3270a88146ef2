import { metaContent, titleElement } from '../document/content/headline';
import { type Document, isOwnBuild } from '../document/document';
import { childElements, tagged } from '../document/tree';
import { type FileEdit, inserting, type Origin, replacing } from '../origin';
import { insertAfter } from './lines';
import type { Head, HeadPart, Writer } from './source';
import { endTag, escapeMarkup, startTag } from './tags';

/** In HTML, the title and the description are tags in the head. */
export class HtmlHead implements Head {
  constructor(private readonly source: Writer) {}

  title(document: Document): string {
    return document.title;
  }

  /** In a template, an include or a layout may print what the page seems to lack. */
  mayGet(_part: unknown, document: Document): boolean {
    // With no title, what was built may be a fragment for other pages to load.
    const isKnown = isOwnBuild(document) && document.title !== '';
    return document.hasUnknownText || (this.source.frontMatter.block !== undefined && !isKnown);
  }

  placeOf(part: HeadPart, document: Document): Origin | undefined {
    const title = part === 'title' ? titleElement(document) : undefined;
    return title?.origin ?? startTag(tagged(document, 'head')[0]);
  }

  set(part: HeadPart, text: string, document: Document): FileEdit | undefined {
    return part === 'title' ? this.setTitle(text, document) : this.setDescription(text, document);
  }

  private setTitle(title: string, document: Document): FileEdit | undefined {
    const written = this.source.escape(title);
    const element = titleElement(document);
    if (!element) return this.add(`<title>${written}</title>`, document);
    const open = startTag(element);
    const close = endTag(element);
    return open && close && replacing({ file: open.file, start: open.end, end: close.start }, written);
  }

  private setDescription(text: string, document: Document): FileEdit | undefined {
    const empty = metaContent(document, 'description')?.element;
    if (empty) return this.source.setAttribute(empty, 'content', text);
    const close = /<meta[^>]*\/>/i.test(this.source.file.text) ? ' />' : '>';
    return this.add(`<meta name="description" content="${escapeMarkup(text)}"${close}`, document);
  }

  private add(html: string, document: Document): FileEdit | undefined {
    const { source } = this;
    const [head] = tagged(document, 'head');
    const inHead = childElements(head);
    const last = inHead.findLast(({ tag }) => tag === 'title') ?? inHead.findLast(({ tag }) => tag === 'meta');
    if (last) return insertAfter(source, last.origin, html);
    const opened = startTag(head) ?? startTag(tagged(document, 'html')[0]);
    if (opened) return inserting(opened.file, opened.end, html);
    const doctype = document.hast.children.find(({ type }) => type === 'doctype')?.position?.end.offset;
    return doctype === undefined ? undefined : replacing(document.html.origin(doctype, doctype), html);
  }
}
