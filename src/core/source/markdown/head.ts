import { type Document, isOwnBuild } from '../../document/document';
import { isBuiltBare } from '../../document/frame';
import { type FileEdit, type Origin, pointIn } from '../../origin';
import { textValue } from '../front-matter-block';
import type { Head, HeadPart, Writer } from '../source';
import type { Dialect } from './dialects';

const DESCRIPTION_KEYS = ['description', 'summary', 'excerpt'];

/** In Markdown, the title and the description are keys in the front matter, which the theme prints. */
export class FrontMatterHead implements Head {
  constructor(
    private readonly source: Writer,
    private readonly dialect: Dialect,
  ) {}

  title(document: Document): string {
    return isOwnBuild(document) ? document.title : (textValue(this.source.frontMatter.data.title) ?? '');
  }

  mayGet(part: HeadPart | 'headline', document: Document): boolean {
    const { lacksLayout, layout, title } = document;
    const { block, error } = this.source.frontMatter;
    if (isOwnBuild(document)) return false;
    switch (part) {
      case 'headline':
        return (lacksLayout || layout?.borrowed === true) && this.dialect.inventsTitle === true;
      case 'title':
        return lacksLayout ? this.dialect.printsTitle !== 'always' || !block || error !== undefined : title !== '';
      case 'description':
        // With no front matter and no build, nothing shows that the Markdown is where a description would go.
        return error !== undefined || (!block && lacksLayout) || this.has(part);
    }
  }

  /** What the author gave and the built page lacks, the theme has left out. */
  placeOf(part: HeadPart, document: Document): Origin | undefined {
    const isLeftOut = isOwnBuild(document) && this.has(part) && (part === 'description' || !document.title);
    return isLeftOut && !isBuiltBare(document) ? pointIn(document.root.origin.file, 0) : undefined;
  }

  private has(part: HeadPart): boolean {
    const keys = part === 'title' ? ['title'] : DESCRIPTION_KEYS;
    return keys.some((key) => textValue(this.source.frontMatter.data[key]));
  }

  /** Some themes do not escape what they print, so words that could pass for markup are not written. */
  set(part: HeadPart, text: string): FileEdit | undefined {
    if (/[<>"]/.test(text)) return undefined;
    return this.source.setFrontMatter(part, text);
  }
}
