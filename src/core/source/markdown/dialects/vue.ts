import { replace } from '../../../document/mapped-text';
import { CLIENT_ONLY_ATTRIBUTE } from '../../../document/tree';
import { frontMatterText, matchesInProse, parameters, type Pass, rangeOf } from './pass';

const SYNTAX =
  /<ClientOnly>[^]{0,20000}?<\/ClientOnly>|<(\/?)([A-Z][a-z]\w*)((?:"[^"]*"|[^<>"]){0,2000})>|\{\{([^{}\r\n]*)\}\}/g;

/** Vue components and interpolation in VitePress's Markdown. */
export const vueSyntax: Pass = (text, context) =>
  matchesInProse(text, SYNTAX, context).map((match) => {
    const [, closing, name, rest, expression] = match;
    const at = rangeOf(match);
    if (closing) return replace(at);
    if (expression !== undefined) {
      return replace(
        at,
        frontMatterText(expression.trim().replace(/^\$frontmatter\./, ''), context) ??
          context.insert(at, { name: 'expression' }),
      );
    }
    if (!name)
      return replace(
        at,
        context.insert(at, { name: 'ClientOnly', html: `<span ${CLIENT_ONLY_ATTRIBUTE.html}="ClientOnly"></span>` }),
      );
    if (!rest.endsWith('/'))
      context.enclose({ start: at.start, end: Math.max(at.end, text.indexOf(`</${name}`, at.end)) });
    const label = name === 'Badge' ? parameters(rest).text : undefined;
    return replace(at, label ?? context.insert(at, { name, wrapperLabel: rest.endsWith('/') ? undefined : '' }));
  });
