import { replace } from '../../../document/mapped-text';
import { addTo } from '../../../lists';
import { escapeHtml } from '../../../text';
import { frontMatterText, parameters, type Pass, rangeOf } from './pass';

const SHORTCODE = /\{\{([<%])(\/\*)?\s*(\/?)\s*([\w./-]*)((?:(?!\{\{[<%])[^]){0,5000}?)(?:\*\/)?[>%]\}\}/g;

const HOLDS_CODE = /^(?:code(?:-?block)?|terminal|command|shell|mermaid|prism)$/i;

function figure({ src = '', alt, caption, title, link, attr }: Record<string, string | undefined>): string {
  const words = alt ?? caption;
  const image = `<img src="${escapeHtml(src)}"${words === undefined ? '' : ` alt="${escapeHtml(words)}"`}>`;
  const below =
    (title ? `<h4>${escapeHtml(title)}</h4>` : '') +
    (caption || attr ? `<p>${escapeHtml([caption, attr].filter(Boolean).join(' '))}</p>` : '');
  return `<figure>${link ? `<a href="${escapeHtml(link)}">${image}</a>` : image}${below && `<figcaption>${below}</figcaption>`}</figure>`;
}

/** Hugo's shortcodes, which run inside code too. The built-in ones are expanded; the others are unknown. */
export const shortcodes: Pass = (text, context) => {
  const matches = [...text.matchAll(SHORTCODE)];
  const paired = new Set(matches.filter((match) => match[3]).map((match) => match[4]));
  const opened = new Map<string, number[]>();
  return matches.map((match) => {
    const [whole, , commented, closing, name, rest] = match;
    const at = rangeOf(match);
    const given = parameters(rest.replace(/\/\s*$/, ''));
    if (commented) return replace(at, whole.replace('/*', '').replace(/\*\/(?=[>%]\}\}$)/, ''));
    if (name === 'highlight' || (paired.has(name) && HOLDS_CODE.test(name))) return replace(at, '```');
    if (closing) {
      context.enclose({ start: opened.get(name)?.pop() ?? at.start, end: at.end });
      return replace(at);
    }
    if (name === 'ref' || name === 'relref') return replace(at, (given.path ?? given[0] ?? '').replaceAll(' ', '%20'));
    if (name === 'figure') return replace(at, context.insert(at, { name, html: figure(given) }));
    const value = name === 'param' ? frontMatterText((given[0] ?? '').toLowerCase(), context) : undefined;
    const wraps = paired.has(name) && !/\/\s*$/.test(rest);
    if (wraps) addTo(opened, name, at.start);
    return replace(at, value ?? context.insert(at, { name, wrapperLabel: wraps ? (given.title ?? '') : undefined }));
  });
};
