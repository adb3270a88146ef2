import type { Origin } from '../../origin';

/** What a shortcode, template tag or component leaves in the page. */
export interface Insert {
  origin: Origin;
  name: string;
  /** Its output, where that is known. */
  html?: string;
  /** It wraps the author's own text, so it is not shown as unknown. The value is the label that it likely prints. */
  wrapperLabel?: string;
  /** It prints the page's table of contents, as this kind of list. */
  contents?: 'ul' | 'ol';
}

/** Noncharacters, which pass through the Markdown parser as text, in code and link targets too. */
export const INSERT_TOKEN = /\ufdd0(\d+)\ufdd1/g;

export class Inserts {
  readonly all: Insert[] = [];

  /** Returns the token that holds the insert's place. */
  add(insert: Insert): string {
    return `\ufdd0${this.all.push(insert) - 1}\ufdd1`;
  }

  /** The insert that a text consists of, if it is nothing else. */
  only(text: string): Insert | undefined {
    return this.all[Number(/^\s*\ufdd0(\d+)\ufdd1\s*$/.exec(text)?.[1])];
  }

  /** An attribute's value, with each token as a template expression. */
  inAttribute(value: string): string {
    return value.replace(
      /(?:\ufdd0|%EF%B7%90)(\d+)(?:\ufdd1|%EF%B7%91)/g,
      (_, index: string) => `{${this.all[Number(index)]?.name ?? ''}}`,
    );
  }
}

export const isUnknown = (insert: Insert): boolean => insert.html === undefined && !insert.contents;
