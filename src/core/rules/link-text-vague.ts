import { resolverFor } from '../address';
import { originInText } from '../document/align';
import { attribute, descendants, isImplied, type PageElement, tagged, textOf, type Tree } from '../document/tree';
import { collapse, quote } from '../text';
import type { Rule } from './rule';
import { cardKey } from './shared/cards';
import { inContent } from './shared/examples';

const VAGUE =
  /^(?:(?:click|tap|see|go|read more|more) here|here|(?:read|learn|see|find out|view) more|more(?: info(?:rmation)?)?|this(?: link| page| one)?|link|details|continue reading|hier(?: klicken)?|mehr|weiterlesen|(?:cliquez )?ici|en savoir plus|(?:haz clic )?aquí|leer más|こちら|点击这里)$/i;

/** A link with more nodes is a card, whose words say where it leads. */
const MOST_LABEL_NODES = 8;

/** A browser cuts a link short, and copies it, where another link starts inside it. */
const isClosed = ({ html }: Tree, link: PageElement): boolean =>
  !isImplied(link) && /<\/a\s*>$/i.test(html.text.slice(link.html.start, link.html.end));

export const linkTextVague: Rule = {
  id: 'link-text-vague',
  severity: 'information',
  advice: 'Say where links lead',
  reason:
    'The agent gets a link’s text, and not its address on the same site. The text is all that it has to decide whether to follow.',
  firesOn: '“click here”, “read more” and the like, or no text, in the content.',
  fixes: 'In the editor, use the target’s title, for a page of the same site.',
  marksWordsOf: 'a',
  checks: 'document',
  bad: inContent('<p>For the recipe, <a href="/rye">click here</a>.</p>'),
  good: inContent('<p>See <a href="/rye">the rye recipe</a>.</p>'),
  check: (page) =>
    tagged(page.document, 'a').flatMap((link) => {
      const href = attribute(link, 'href');
      if (!href || /^(#|mailto:|tel:|javascript:)/i.test(href) || link.last - link.index > MOST_LABEL_NODES) return [];
      const text = collapse(textOf(link));
      // An empty link with a class or a label is an icon, or covers a card that has its own words.
      const isEmpty =
        !text &&
        !descendants(page.document, link).length &&
        isClosed(page.document, link) &&
        !['className', 'ariaLabel', 'title'].some((name) => attribute(link, name));
      if ((!isEmpty && !VAGUE.test(text.replace(/[\s.…!›»→>]+$/, ''))) || !page.document.content.isOwn(link)) return [];
      const words = page.document.nodes
        .slice(link.index, link.last + 1)
        .find((node) => node.type === 'text' && node.value.trim() === text);
      const label =
        text && words?.type === 'text'
          ? originInText(words, words.value.indexOf(text), words.value.trimEnd().length)
          : undefined;
      return {
        at: label ?? link.origin,
        repeatKey: cardKey(link),
        message: text
          ? `The agent gets only ${quote(text)} for this link. Say where it leads.`
          : 'This link has no text, so the agent cannot tell where it leads. Give it some.',
        link: label && { href, address: resolverFor(page.document.url)(href), label, words: text },
      };
    }),
};
