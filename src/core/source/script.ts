import jsTokens from 'js-tokens';
import { lastOf } from '../lists';
import type { Range } from '../types';

// JavaScript and TypeScript are only ever read as tokens, and never run.

export interface ScriptToken extends Range<'script'> {
  type: string;
  value: string;
}

/** A literal in a script, with the keys that lead to it. `[]` stands for a list. */
export interface ScriptValue {
  path: string[];
  value: string | boolean;
}

const SPACING = /^(WhiteSpace|LineTerminatorSequence)$/;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '' };

export function tokensOf(code: string, jsx = false): ScriptToken[] {
  const tokens: ScriptToken[] = [];
  let start = 0;
  for (const { type, value } of jsx ? jsTokens(code, { jsx }) : jsTokens(code)) {
    if (!SPACING.test(type)) tokens.push({ type, value, start, end: start + value.length });
    start += value.length;
  }
  return tokens;
}

export function stringOf(token: ScriptToken | undefined): string | undefined {
  if (token?.type !== 'StringLiteral' && token?.type !== 'NoSubstitutionTemplate') return undefined;
  return token.value.slice(1, -1).replace(/\\(.)/gs, (_, char: string) => ESCAPED[char] ?? char);
}

/** The value of a literal, a known constant, `new URL('…')` or `process.env.NAME || '…'`. */
function valueAt(
  tokens: ScriptToken[],
  at: number,
  constants: Map<string, string | boolean>,
): string | boolean | undefined {
  const values = tokens.slice(at, at + 6).map(({ value }) => value);
  if (values.slice(0, 3).join('') === 'newURL(') return valueAt(tokens, at + 3, constants);
  if (/^process\.env\.\w+(\|\||\?\?)$/.test(values.join(''))) return valueAt(tokens, at + values.length, constants);
  if (/^[-+?.(=[!&]/.test(values[1] ?? '')) return undefined;
  if (values[0] === 'true' || values[0] === 'false') return values[0] === 'true';
  return stringOf(tokens[at]) ?? constants.get(values[0]);
}

/** Every literal that a script gives to a key or a constant, or puts in a list. */
export function scriptValues(code: string): ScriptValue[] {
  const tokens = tokensOf(code).filter(({ type }) => !type.endsWith('Comment'));
  const constants = new Map<string, string | boolean>();
  const found: ScriptValue[] = [];
  const declared: ScriptValue[] = [];
  const open: { bracket: string; path: string[]; key?: string }[] = [{ bracket: '', path: [] }];
  tokens.forEach((token, i) => {
    const inner = lastOf(open);
    const path = inner.key === undefined ? inner.path : [...inner.path, inner.key];
    const [previous, next] = [tokens[i - 1]?.value, tokens[i + 1]?.value];
    const startsItem = previous === inner.bracket || previous === ',';
    const add = (list: ScriptValue[], keys: string[], value: string | boolean | undefined): void => {
      if (value !== undefined) list.push({ path: keys, value });
    };
    if (/^[[{(]$/.test(token.value))
      open.push({ bracket: token.value, path: token.value === '[' ? [...path, '[]'] : path });
    else if (/^[\]})]$/.test(token.value) && open.length > 1) open.pop();
    else if (token.value === ',' || token.value === ';') inner.key = undefined;
    else if (inner.bracket === '{' && startsItem && next === ':') {
      inner.key = stringOf(token) ?? token.value;
      add(found, [...inner.path, inner.key], valueAt(tokens, i + 2, constants));
    } else if (inner.bracket === '{' && startsItem) add(found, [...path, token.value], constants.get(token.value));
    else if (inner.bracket === '[' && startsItem) add(found, path, stringOf(token));
    else if (/^(const|let|var)$/.test(previous ?? '') && next === '=') {
      const value = valueAt(tokens, i + 2, constants);
      if (value !== undefined) constants.set(token.value, value);
      add(declared, [token.value], value);
    }
  });
  return [...found, ...declared];
}
