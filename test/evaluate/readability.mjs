import { Readability } from '@mozilla/readability';
import { JSDOM, VirtualConsole } from 'jsdom';

const BLOCKS = 'p, div, li, dt, dd, td, th, br, pre, blockquote, figcaption, section, h1, h2, h3, h4, h5, h6';

/** Readability's own text runs minified blocks together, which would cost it words that it did find. */
function textWithBreaks(article) {
  for (const block of article.querySelectorAll(BLOCKS)) {
    block.before('\n');
    block.after('\n');
  }
  return article.textContent;
}

/** The content that Readability.js finds, with its defaults. jsdom runs no script and fetches nothing. */
export function readabilityText({ html, url }) {
  const { window } = new JSDOM(html, { url, virtualConsole: new VirtualConsole() });
  try {
    return new Readability(window.document, { serializer: textWithBreaks }).parse()?.content ?? '';
  } finally {
    window.close();
  }
}
