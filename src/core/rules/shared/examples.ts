import type { Example } from '../rule';

export const PROSE = '<p>A rye loaf needs a full day of rest before you cut it, or the crumb stays gummy.</p>';
export const HEADLINE = '<h1>Resting rye bread</h1>';
export const HEAD = '<title>Resting rye bread</title><meta name="description" content="Why rye rests for a day.">';

export const wholePage = (body: string, head = HEAD): string =>
  `<!doctype html>\n<html>\n<head>${head}</head>\n<body>\n${body}\n</body>\n</html>\n`;

/** An ordinary page with something more in its content. Only that is shown in the reference. */
export const inContent = (html: string, more: Partial<Example> = {}): Example => ({
  text: wholePage(`<main>\n${HEADLINE}\n${PROSE}\n${html}\n</main>`),
  shown: html,
  ...more,
});

export const inHead = (head: string): Example => ({
  text: wholePage(`<main>\n${HEADLINE}\n${PROSE}\n</main>`, head),
  shown: `<head>${head}</head>`,
});

export const inBody = (body: string): Example => ({ text: wholePage(body), shown: body });

/** A menu of so many links, before or after the content. */
export function withMenu(links: number, place: 'before' | 'after'): Example {
  const items = Array.from({ length: links }, (_, i) => `<li><a href="/loaves/${i}">Loaf ${i}</a></li>`).join('');
  const order = (menu: string, main: string): string => (place === 'before' ? `${menu}\n${main}` : `${main}\n${menu}`);
  return {
    text: wholePage(order(`<nav><ul>${items}</ul></nav>`, `<main>${HEADLINE}${PROSE}</main>`)),
    shown: order(`<nav><!-- ${links} links --></nav>`, '<main>…</main>'),
  };
}
