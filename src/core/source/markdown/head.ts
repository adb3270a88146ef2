import type { Document } from '../../document/document';
import type { FileEdit } from '../../origin';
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

  title(): string {
    return textValue(this.source.frontMatter.data.title) ?? '';
  }

  mayGet(part: HeadPart | 'headline', { lacksLayout, title }: Document): boolean {
    const { data, block, error } = this.source.frontMatter;
    switch (part) {
      case 'headline':
        return lacksLayout && this.dialect.inventsTitle === true;
      case 'title':
        return lacksLayout ? this.dialect.printsTitle !== 'always' || !block || error !== undefined : title !== '';
      case 'description':
        // With no front matter and no build, nothing shows that the Markdown is where a description would go.
        return error !== undefined || (!block && lacksLayout) || DESCRIPTION_KEYS.some((key) => textValue(data[key]));
    }
  }

  placeOf(): undefined {
    return undefined;
  }

  set(part: HeadPart, text: string): FileEdit | undefined {
    return this.source.setFrontMatter(part, text);
  }
}
