import { DEFAULTS } from '../limits';
import { formatNumber, listWords, utf8Length } from '../text';
import type { AnalyzeOptions, Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';

const PARTS = /<(script|style|svg)\b[^]*?(?:<\/\1|$)|\bdata:[\w.+-]+\/[^"'\s)]*|<!--[^]*?(?:-->|$)/gi;
const PART_NAMES: Readonly<Record<string, string>> = {
  script: 'inline scripts',
  style: 'inline styles',
  svg: 'inline SVG',
};

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** The size of a page that is over the reader's limit. */
export function excessSize(html: string, options: AnalyzeOptions): number | undefined {
  const limit = options.maxPageBytes ?? DEFAULTS.maxPageBytes;
  const bytes =
    (options.language === 'html' ? options.byteLength : undefined) ?? (html.length * 3 > limit ? utf8Length(html) : 0);
  return bytes > limit ? bytes : undefined;
}

/** Works on the HTML as text, so it also serves a page that is too large to parse. */
export function describeSize(html: string, bytes: number, options: AnalyzeOptions): { at: Range; message: string } {
  const sizes = new Map<string, number>([['text and markup', html.length]]);
  let largest: Range = { start: 0, end: 0 };
  for (const { 0: part, 1: tag, index } of html.matchAll(PARTS)) {
    const name = tag ? PART_NAMES[tag.toLowerCase()] : part.startsWith('<') ? 'comments' : 'data: addresses';
    sizes
      .set(name, (sizes.get(name) ?? 0) + part.length)
      .set('text and markup', sizes.get('text and markup')! - part.length);
    if (part.length > largest.end - largest.start) largest = { start: index, end: index + part.length };
  }
  const parts = [...sizes]
    .filter(([, size]) => size * 20 > html.length)
    .sort((a, b) => b[1] - a[1])
    .map(([name, size]) => `${name} (${megabytes((size / html.length) * bytes)})`);
  const start = (largest.end - largest.start) * 20 > html.length ? largest.start : 0;
  return {
    at: { start, end: start + html.slice(start, start + 30).split(/(?<=>)|[\r\n]/)[0].length },
    message: `This page is ${formatNumber(bytes)} bytes, and ChatGPT refuses one over ${formatNumber(options.maxPageBytes ?? DEFAULTS.maxPageBytes)} whole. Its largest parts: ${listWords(parts)}. Move them to files of their own, or split the page.`,
  };
}

export const pageTooLarge: Rule = {
  id: 'page-too-large',
  severity: 'error',
  advice: 'Get pages under the size limit',
  reason: 'A page over the limit is not cut short. It is refused, and the agent reads none of it.',
  firesOn: 'A page of over 4,000,000 bytes. The message names its largest parts.',
  bad: inContent(`<script>const catalogue = "${'x'.repeat(2000)}";</script>`, {
    maxPageBytes: 2000,
    shown: '<script>/* 5 MB of data */</script>',
  }),
  good: inContent('<script src="/catalogue.js"></script>'),
  check(page) {
    const html = page.markdown ? page.html.text : page.source;
    const bytes = excessSize(html, page.options);
    if (!bytes) return [];
    const { at, message } = describeSize(html, bytes, page.options);
    return [{ at: page.markdown ? page.html.origin(at.start, at.end) : at, message }];
  },
};
