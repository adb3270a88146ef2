import { matchAt } from '../../text';
import type { Offset, Range } from '../../types';
import { quotedPhrases } from '../drafts';
import { sketchScript } from './jsx';
import type { Sketch } from './sketch';
import { TagWriter } from './tags';

const UNREAD = String.raw`<(script|style|title|svg)\b[^]*?(?:</\2\s*>|$)`;
const MARKUP = String.raw`<!--([^]*?)(?:-->|$)|${UNREAD}|<![^<>]*>|<(/?)([a-zA-Z][\w.:-]*|(?=>))`;
const ENGINE_TAGS = String.raw`\{\{[^]{0,5000}?\}\}\}?|\{%[^]{0,5000}?%\}|\{#[^]{0,5000}?#\}|<%[^]*?%>|<\?[^]*?(?:\?>|$)`;
/** Where each language leaves plain HTML. A lone brace opens code that ends at its partner. */
const CODE = {
  astro: String.raw`\{`,
  svelte: String.raw`\{`,
  vue: String.raw`\{\{[^]{0,5000}?\}\}`,
  template: ENGINE_TAGS,
};
const OPENS_BLOCK = /^(?:\{%-?\s*(?:if|unless|for|case|macro|capture|comment)\b|\{\{?-?\s*(?:#|if\b|range\b|with\b))/;
const ENDS_BLOCK = /^(?:\{%-?\s*end(?:if|unless|for|case|macro|capture|comment)\b|\{\{?-?\s*(?:\/\w|end\b))/;
const PRINTS_NOTHING =
  /^(?:\{%-?\s*(?:end\w+|els\w+|elif|when|set|assign|block|extends|import|from|raw)\b|\{# |\{:|\{\/\*|\{@const|\{\{-?\s*else)/;

export type TemplateLanguage = keyof typeof CODE;

/** The end of a tag or of a pair of braces, past the quotes and the braces inside it. */
function endOf(text: string, from: Offset, closer: '>' | '}'): Offset {
  let depth = 0;
  for (let i = from; i < text.length; i++) {
    const char = text[i];
    if (char === closer && !depth) return i + 1;
    const startsValue = !depth && closer === '>' && (char === '"' || char === "'") && text[i - 1] === '=';
    if (startsValue) i = Math.max(i, text.indexOf(char, i + 1));
    else if (char === '{' || text.startsWith('<?', i) || text.startsWith('<%', i)) depth++;
    else if (depth && (char === '}' || /^[?%]>/.test(text.slice(i - 1, i + 1)))) depth--;
  }
  return text.length;
}

/** Sketches HTML that has a template language's code in it. */
export function sketchTemplate(sketch: Sketch, from: Offset, language: TemplateLanguage): void {
  const { text } = sketch.file;
  const tags = new TagWriter(sketch);
  const blocks: Offset[] = [];
  const pattern = new RegExp(`${MARKUP}|${CODE[language]}`, 'gi');

  function writeCode(range: Range): void {
    const code = text.slice(range.start, range.end);
    if (language === 'astro' && /<[a-zA-Z>]|^\{\/\*/.test(code)) {
      sketch.enclosures.push(range);
      sketchScript(sketch, { start: range.start + 1, end: range.end - 1 }, tags);
    } else if (ENDS_BLOCK.test(code)) sketch.enclosures.push({ start: blocks.pop() ?? range.start, end: range.end });
    else if (PRINTS_NOTHING.test(code)) sketch.phrases.push(...quotedPhrases(sketch.at(range)));
    else if (OPENS_BLOCK.test(code)) blocks.push(range.start);
    else sketch.unknown(/[a-z][\w.]*/i.exec(code)?.[0] ?? 'expression', range);
  }

  let reached = from;
  for (let match; (match = matchAt(pattern, text, reached));) {
    const [whole, comment, unread, slash, name] = match;
    const start = match.index;
    sketch.put(text.slice(reached, start).replaceAll('<', '&lt;'), { start: reached, end: start });
    reached = start + whole.length;
    if (name !== undefined) reached = endOf(text, reached, '>');
    else if (whole === '{') reached = endOf(text, reached, '}');
    const range = { start, end: reached };
    if (comment !== undefined) sketch.comment(comment, range);
    else if (unread?.toLowerCase() === 'script') sketch.phrases.push(...quotedPhrases(sketch.at(range)));
    else if (slash) tags.end(name || 'Fragment', range);
    else if (name !== undefined) tags.start(name || 'Fragment', range);
    else if (!unread && !whole.startsWith('<!')) writeCode(range);
  }
  sketch.put(text.slice(reached).replaceAll('<', '&lt;'), { start: reached, end: text.length });
}
