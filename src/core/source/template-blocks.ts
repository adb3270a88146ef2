import { type Origin, textAt } from '../origin';

// The blocks of template languages, as far as a fix needs them: which tags open, part and close one.

const TAG =
  /\{%[^]{0,2000}?%\}|\{\{[^]{0,2000}?\}\}|<%[^]{0,5000}?%>|<\?(?:php|=)[^]{0,5000}?\?>|\{#\s|\s#\}|^[ \t]*(?::{3,}|\/{3,}).*/gm;
/** Blocks of Angular, Blade, Razor, Svelte, Smarty, FreeMarker and server-side includes, which are not followed. */
const OTHER_BLOCK =
  /(?<!\w)@(?:end\w+|else\b|(?:if|for|foreach|switch|unless|defer|section)\s*\()|\{[#:/](?:if|else|each|await|foreach)\b|<\/?#\w|<!--#(?:if|el|endif)/;

type Role = 'opens' | 'parts' | 'closes' | 'code' | 'prints';

export const templateTagsIn = (text: string): string[] => text.match(TAG) ?? [];

/** Liquid, Jinja and Nunjucks: a tag opens a block if the file ends one of its name. */
function statementRole(tag: string, file: string): Role {
  const name = /\w+/.exec(tag)?.[0] ?? '';
  if (name.startsWith('end')) return 'closes';
  if (/^(else|elif|elsif|elseif|when|empty|plural)$/.test(name)) return 'parts';
  const isOneLine = name === 'set' && tag.includes('=');
  return !isOneLine && new RegExp(String.raw`\{%[-+]?\s*end${name}\b`).test(file) ? 'opens' : 'prints';
}

/** Go templates, Handlebars, Mustache and Hugo's shortcodes. */
function braceRole(tag: string, file: string): Role {
  const inside = tag.replace(/^\{\{[-~]?\s*/, '');
  if (/^(?:end\b|\/(?!\*)|[<%]\s*\/(?!\*))/.test(inside)) return 'closes';
  if (/^(?:else\b|\^\s*\})/.test(inside)) return 'parts';
  if (/^(?:(?:if|range|with|block|define)\s|[#^])/.test(inside)) return 'opens';
  const shortcode = /^[<%]\s*([\w/-]+)/.exec(inside)?.[1];
  return shortcode && new RegExp(String.raw`\{\{[<%]\s*/\s*${shortcode}\s*[>%]`).test(file) ? 'opens' : 'prints';
}

export function roleOf(tag: string, file: string): Role {
  if (tag.startsWith('{%')) return statementRole(tag, file);
  if (tag.startsWith('{{')) return braceRole(tag, file);
  if (tag.startsWith('<')) return /^<(?:%[=#-]|\?=)/.test(tag) ? 'prints' : 'code';
  // What is left are Jinja's comments, and Markdown's `:::` and `///` blocks.
  return /^(?:\s#\}|[\s:/]+)$/.test(tag) ? 'closes' : 'opens';
}

/** Whether every block that starts in a part of a file ends in it, and no other does. */
export function isSelfContained(part: Origin): boolean {
  const text = textAt(part);
  if (OTHER_BLOCK.test(textAt({ ...part, start: 0 }))) return false;
  let depth = 0;
  for (const tag of templateTagsIn(text)) {
    const kind = roleOf(tag, part.file.text);
    if (kind === 'code' || (depth === 0 && (kind === 'parts' || kind === 'closes'))) return false;
    if (kind === 'opens') depth++;
    if (kind === 'closes') depth--;
  }
  return depth === 0;
}
