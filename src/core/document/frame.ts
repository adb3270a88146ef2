import type { MappedText } from './mapped-text';

export const hasFrame = (html: string): boolean => /<(?:!doctype|html|head|body)[\s>]/i.test(html);

/** The generator has published a source's own markup, with no layout around it. */
export const isBuiltBare = ({ layout, html }: { layout?: { borrowed?: boolean }; html: MappedText }): boolean =>
  layout !== undefined && !layout.borrowed && !hasFrame(html.text);
