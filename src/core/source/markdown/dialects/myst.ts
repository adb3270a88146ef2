import { replace, type Rewrite } from '../../../document/mapped-text';
import { usualLabel } from './admonitions';
import { matchesInProse, type Pass, rangeOf } from './pass';

const FENCE = /^([ \t]*)(`{3,}|~{3,}|:{3,})[ \t]*(?:\{([\w:-]+)\})?(.*)((?:(?:\r\n|\n|\r)[ \t]*:[\w-]+:.*)*)/gm;
const HOLDS_CODE = /^(code|code-block|code-cell|sourcecode|math)$/;
const HOLDS_PROSE =
  /^(admonition|seealso|figure|topic|sidebar|margin|dropdown|card|grid|grid-item|grid-item-card|tab|tab-set|tab-item|container|div|only|epigraph|version\w+|deprecated)$/;
const IS_TITLED = /^(admonition|topic|sidebar|dropdown|card|grid-item-card|tab|tab-item)$/;
/** These print their target's title, unless they are given words. */
const LOOKS_UP = /^(ref|doc|numref|pep|rfc|issue|pr|cite\S*|eq)$/;

interface OpenFence {
  fence: string;
  name: string | undefined;
  start: number;
}

const holdsProse = (name: string | undefined): boolean =>
  name !== undefined && (HOLDS_PROSE.test(name) || usualLabel(name) !== '');

function image(address: string, options: string): string {
  const alt = /:alt:(.*)/.exec(options)?.[1].trim() ?? '';
  return `![${alt.replace(/[[\]]/g, '\\$&')}](<${address.trim()}>)`;
}

/** MyST's directives, in fences of backticks or colons. Those that hold prose lose their fences. */
export const mystDirectives: Pass = (text, context) => {
  const rewrites: Rewrite<'markdown'>[] = [];
  const open: OpenFence[] = [];
  for (const match of text.matchAll(FENCE)) {
    const [, indent, fence, name, argument, options] = match;
    const at = rangeOf(match);
    const inner = open.at(-1);
    if (inner && !name && !argument.trim() && fence.startsWith(inner.fence)) {
      open.pop();
      if (!inner.name) continue;
      if (HOLDS_CODE.test(inner.name)) rewrites.push(replace(at, `${indent}~~~~~`));
      else if (holdsProse(inner.name) || inner.name === 'image') rewrites.push(replace(at, '\n'));
      else {
        const whole = { start: inner.start, end: at.end };
        rewrites.push(replace(whole, `\n${indent}${context.insert(whole, { name: inner.name })}\n`));
      }
      if (inner.name === 'only') context.enclose({ start: inner.start, end: at.end });
      continue;
    }
    if (inner && !holdsProse(inner.name)) continue;
    open.push({ fence, name, start: at.start });
    if (!name) continue;
    if (HOLDS_CODE.test(name)) rewrites.push(replace(at, `${indent}~~~~~`));
    else if (name === 'image' || name === 'figure')
      rewrites.push(replace(at, `\n${indent}${image(argument, options)}\n`));
    else if (IS_TITLED.test(name)) rewrites.push(replace(at, `\n${indent}${argument.trim()}\n`));
    else if (holdsProse(name))
      rewrites.push(replace(at, `\n${indent}${usualLabel(name)}\n\n${indent}${usualLabel(name) && argument.trim()}`));
  }
  return rewrites;
};

/** MyST's roles, targets and comments. */
export const mystRoles: Pass = (text, context) =>
  matchesInProse(text, /\{([\w:-]+)\}`([^`]+)`|^\([\w.: -]+\)=[ \t]*$|^%(.*)/gm, context).map((match) => {
    const [, role, content, comment] = match;
    const at = rangeOf(match);
    if (comment !== undefined) return replace(at, `<!--${comment.replaceAll('-->', '')}-->`);
    if (!role) return replace(at);
    const start = at.end - 1 - content.length;
    const words = /^([^]*?)\s*<[^<>]*>$/.exec(content)?.[1];
    if (words) return replace(at, { start, end: start + words.length });
    return LOOKS_UP.test(role)
      ? replace(at, context.insert(at, { name: role }))
      : replace(at, { start: start - 1, end: at.end });
  });
