import { replace, type Rewrite } from '../../../document/mapped-text';
import { addTo } from '../../../lists';
import { frontMatterText, type Pass, type PassContext, rangeOf } from './pass';

const BODY = String.raw`(?:(?!\{[{%])[^]){0,2000}?`;
const TAG = new RegExp(String.raw`\{%-?\s*(\w*)(${BODY})-?%\}|\{\{-?(${BODY})-?\}\}|\{# ${BODY}#\}`, 'g');
const CONTROL =
  /^(end\w*|if|elsif|elif|else|unless|for|case|when|assign|set|break|continue|import|from|block|extends)$/;
/** Their bodies are printed as they are, or not at all. */
const KEEPS_BODY = /^(raw|verbatim)$/;
const DROPS_BODY = /^(comment|capture|macro)$/;

function evaluate(expression: string, context: PassContext): string | undefined {
  const [subject, ...filters] = expression.split('|').map((part) => part.trim());
  if (!filters.every((filter) => /^(relative_url|absolute_url|url|safe|escape|prepend:\s*site\.\w+)$/.test(filter)))
    return undefined;
  if (/^site\.(baseurl|url)$/.test(subject)) return '';
  return /^(["'])(.*)\1$/.exec(subject)?.[2] ?? frontMatterText(subject.replace(/^page\./, ''), context);
}

/** Liquid and Nunjucks, which run before Markdown does: in code and link targets too. */
export const templateTags: Pass = (text, context) => {
  const rewrites: Rewrite<'markdown'>[] = [];
  const matches = [...text.matchAll(TAG)];
  const lastEnd = new Map(matches.map((match, i) => [match[1], i]));
  const opened = new Map<string, number[]>();
  for (let i = 0; i < matches.length; i++) {
    const [, name, rest, expression] = matches[i];
    const at = rangeOf(matches[i]);
    const isPaired = (lastEnd.get(`end${name}`) ?? -1) > i;
    if (isPaired) addTo(opened, name, at.start);
    if (name?.startsWith('end'))
      context.enclose({ start: opened.get(name.slice('end'.length))?.pop() ?? at.start, end: at.end });
    if (expression !== undefined) {
      rewrites.push(
        replace(
          at,
          evaluate(expression, context) ?? context.insert(at, { name: /[\w.]+/.exec(expression)?.[0] ?? 'value' }),
        ),
      );
    } else if (isPaired && (KEEPS_BODY.test(name) || DROPS_BODY.test(name))) {
      while (matches[i][1] !== `end${name}`) i++;
      const close = rangeOf(matches[i]);
      rewrites.push(
        replace({ start: at.start, end: close.end }, KEEPS_BODY.test(name) ? { start: at.end, end: close.start } : ''),
      );
    } else if (name === 'highlight' || name === 'endhighlight') rewrites.push(replace(at, '```'));
    else if (name === 'link' || name === 'post_url') rewrites.push(replace(at, `/${rest.trim().replace(/^\//, '')}`));
    else if (!name || CONTROL.test(name)) rewrites.push(replace(at));
    else
      rewrites.push(
        replace(
          at,
          context.insert(at, {
            name: name === 'include' ? `include ${/[\w./-]+/.exec(rest)?.[0] ?? ''}` : name,
            wrapperLabel: isPaired ? '' : undefined,
          }),
        ),
      );
  }
  return rewrites;
};
