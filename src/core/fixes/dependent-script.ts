import type { Document } from '../document/document';
import {
  attribute,
  classes,
  contains,
  descendants,
  lastIndex,
  type PageElement,
  type PageNode,
  tagged,
  textOf,
  type Tree,
} from '../document/tree';
import { type ScriptToken, tokensOf } from '../source/script';

const FINDS_BY_POSITION = /\b(?:previous(?:Element)?Sibling|currentScript)\b/;
/** The code up to the bracket of a call whose function waits for the whole page, with no spaces in it. */
const WAITS_FOR_PAGE =
  /(?:(?:\.ready|(?<![\w$.])(?:\$|jQuery))\(|addEventListener\(["']DOMContentLoaded["'],|window(?:\.addEventListener|\)\.on)\(["']load["'],)(?:async)?(?:function|\([\w$]*\)=>|[\w$]+=>)$/;
const OPENS_FUNCTION = /^=(?:async)?(?:function\([\w$,]*\)|\([\w$,]*\)=>|[\w$]+=>)$/;
/** A library knows nothing of a site's markup. The script that starts it does. */
const LIBRARY_HOST =
  /^(?:https?:)?\/\/(?:cdn\.jsdelivr\.net\/(?!gh\/)|(?:unpkg|cdnjs\.cloudflare|code\.jquery|ajax\.googleapis)\.com\/)/;
const LONGEST_OPENING = 12;

/** A script that the browser runs where it stands, before it has read on. */
function runsAtOnce(script: PageElement): boolean {
  const { src, async, defer, type = '' } = script.hast.properties;
  return /^(?:|(?:text|application)\/javascript)$/i.test(String(type)) && !(src && (async || defer));
}

/** The names by which a script could find a block, or something in it. */
interface Names {
  ids: Set<string>;
  idsAndClasses: Set<string>;
  tags: Set<string>;
  /** The ids and classes of the elements around it. */
  around: Set<string>;
}

const idOf = (element: PageElement): string[] => [attribute(element, 'id') ?? attribute(element, 'name') ?? []].flat();
const namesIn = (element: PageElement): string[] => [...idOf(element), ...classes(element)];
const namesAround = ({ parent }: PageElement): string[] => (parent ? [...namesIn(parent), ...namesAround(parent)] : []);

function namesOf(tree: Tree, block: PageElement): Names {
  const elements = [block, ...descendants(tree, block)];
  return {
    ids: new Set(elements.flatMap(idOf)),
    idsAndClasses: new Set(elements.flatMap(namesIn)),
    tags: new Set(elements.map(({ tag }) => tag).filter((tag) => !/^(script|div|span)$/.test(tag))),
    around: new Set(namesAround(block)),
  };
}

/** A tag in a selector is the block's, unless a class or an id before it leads elsewhere. */
function maySelect(selector: string, { idsAndClasses, tags, around }: Names): boolean {
  const words = selector.split(/[^\w-]+/);
  if (words.some((word) => idsAndClasses.has(word))) return true;
  const innermost = selector.match(/(?<=[.#])[\w-]+/g)?.at(-1);
  const leadsElsewhere = innermost !== undefined && !around.has(innermost) && !/[+~]|:(?:not|has|is)/.test(selector);
  return !leadsElsewhere && words.some((word) => tags.has(word));
}

/** The tokens that run at once. What waits for the whole page finds a block wherever it is. */
function immediateTokens(code: string): ScriptToken[] {
  const kept: ScriptToken[] = [];
  let waitingDepth = 0;
  for (const token of tokensOf(code)) {
    if (waitingDepth) {
      if (token.value === '(') waitingDepth++;
      if (token.value === ')') waitingDepth--;
      continue;
    }
    kept.push(token);
    if (token.value !== 'function' && token.value !== '=>') continue;
    const opening = kept.slice(-LONGEST_OPENING).map(({ value }) => value);
    if (WAITS_FOR_PAGE.test(opening.join(''))) waitingDepth = 1;
  }
  return kept;
}

/** Where the body starts of a function that is given a name at a token. */
function bodyNamedAt(tokens: ScriptToken[], at: number): number | undefined {
  const head = tokens.slice(at + 1, at + LONGEST_OPENING).map(({ value }) => value);
  const brace = head.indexOf('{');
  const opening = `${tokens[at - 1]?.value === 'function' ? '=function' : ''}${head.slice(0, brace).join('')}`;
  return brace >= 0 && OPENS_FUNCTION.test(opening) ? at + 1 + brace : undefined;
}

function closingBrace(tokens: ScriptToken[], opening: number): number {
  let depth = 0;
  for (let at = opening; at < tokens.length; at++) {
    if (tokens[at].value === '{') depth++;
    if (tokens[at].value === '}' && --depth === 0) return at;
  }
  return opening;
}

/** A function that no script names again is left for an event to call. `uses` counts each word of the page's scripts. */
function withoutHandlers(tokens: ScriptToken[], uses: Map<string, number>): ScriptToken[] {
  const kept: ScriptToken[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { type, value } = tokens[at];
    kept.push(tokens[at]);
    const isInBrackets = /^[(!]$/.test(tokens[at - 2]?.value ?? '') && tokens[at - 1].value === 'function';
    const isOnlyUse = type === 'IdentifierName' && uses.get(value) === 1 && !isInBrackets;
    const body = isOnlyUse ? bodyNamedAt(tokens, at) : undefined;
    const end = body === undefined ? at : closingBrace(tokens, body);
    if (!/^[(.]$/.test(tokens[end + 1]?.value ?? '')) at = end;
  }
  return kept;
}

function mentions(tokens: ScriptToken[], names: Names): boolean {
  return tokens.some(({ type, value }) => {
    if (type === 'IdentifierName') return names.ids.has(value);
    return /String|Template/.test(type) && value.split(',').some((selector) => maySelect(selector, names));
  });
}

const codeOf = (script: PageElement): string => script.children.map(textOf).join('');

/** The names that a script declares or assigns to, and so may leave for a later one. One letter is a minifier's. */
function namesDefinedIn(code: string): string[] {
  const tokens = tokensOf(code);
  const isDefined = (i: number): boolean =>
    /^(?:var|let|const|function|class)$/.test(tokens[i - 1]?.value ?? '') ||
    /^(?:\?\?|\|\|)?=$/.test(tokens[i + 1]?.value ?? '');
  return tokens
    .filter(({ type, value }, i) => type === 'IdentifierName' && value.length > 1 && isDefined(i))
    .map(({ value }) => value);
}

function usesOfWords(scripts: PageElement[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const word of scripts.flatMap((script) => codeOf(script).match(/[\w$]+/g) ?? []))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  return uses;
}

/** A script that a block would now come after, and that needs it or may. Those in `moved` go with it, in their order. */
export function dependentScript(
  document: Document,
  block: PageElement,
  moved: PageElement[],
  target: PageNode,
): PageElement | undefined {
  const scripts = tagged(document, 'script').filter(runsAtOnce);
  const stays = (script: PageElement): boolean => !moved.some((other) => contains(other, script));
  const passed = scripts.filter(({ index }) => index > block.last && index <= lastIndex(target)).filter(stays);
  const own = scripts.filter((script) => contains(block, script));
  if (own.some((script) => attribute(script, 'src'))) return passed.at(0);
  const names = namesOf(document, block);
  const uses = usesOfWords([...own, ...passed]);
  const defined = own.flatMap((script) => namesDefinedIn(codeOf(script)));
  for (const name of defined) names.ids.add(name);
  const bodyStart = document.content.body[0]?.owner.index ?? Infinity;
  return passed.find((script) => {
    const address = attribute(script, 'src');
    // Its code is not known. One from another host, within the content, is an embed or an advert.
    if (address && LIBRARY_HOST.test(address)) return defined.length > 0;
    if (address) return defined.length > 0 || script.index < bodyStart || !/^(?:https?:)?\/\//.test(address);
    const code = codeOf(script);
    const running = withoutHandlers(immediateTokens(code), uses);
    return mentions(running, names) || (script.parent === block.parent && FINDS_BY_POSITION.test(code));
  });
}
