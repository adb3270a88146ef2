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
const LONGEST_OPENING = 12;

/** A script that the browser runs where it stands, before it has read on. */
function runsAtOnce(script: PageElement): boolean {
  const { src, async, defer, type = '' } = script.hast.properties;
  return /^(?:|(?:text|application)\/javascript)$/i.test(String(type)) && !(src && (async || defer));
}

/** The names by which a script could find a block, or something in it. */
function namesOf(tree: Tree, block: PageElement): { ids: Set<string>; inSelectors: Set<string> } {
  const elements = [block, ...descendants(tree, block)];
  const ids = new Set(elements.flatMap((element) => attribute(element, 'id') ?? attribute(element, 'name') ?? []));
  const tags = elements.map(({ tag }) => tag).filter((tag) => !/^(script|div|span)$/.test(tag));
  return { ids, inSelectors: new Set([...ids, ...tags, ...elements.flatMap(classes)]) };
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

function mentions(code: string, { ids, inSelectors }: ReturnType<typeof namesOf>): boolean {
  return immediateTokens(code).some(({ type, value }) => {
    if (type === 'IdentifierName') return ids.has(value);
    return /String|Template/.test(type) && value.split(/[^\w-]+/).some((word) => inSelectors.has(word));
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

/** A script that the block would now come after, and that needs it or may. */
export function dependentScript(document: Document, block: PageElement, target: PageNode): PageElement | undefined {
  const scripts = tagged(document, 'script').filter(runsAtOnce);
  const passed = scripts.filter(({ index }) => index > block.last && index <= lastIndex(target));
  const own = scripts.filter((script) => contains(block, script));
  if (own.some((script) => attribute(script, 'src'))) return passed.at(0);
  const names = namesOf(document, block);
  const defined = own.flatMap((script) => namesDefinedIn(codeOf(script)));
  for (const name of defined) names.ids.add(name);
  const bodyStart = document.content.body[0]?.owner.index ?? Infinity;
  return passed.find((script) => {
    const address = attribute(script, 'src');
    // Its code is not known. One from another host, within the content, is an embed or an advert.
    if (address) return defined.length > 0 || script.index < bodyStart || !/^(?:https?:)?\/\//.test(address);
    const code = codeOf(script);
    return mentions(code, names) || (script.parent === block.parent && FINDS_BY_POSITION.test(code));
  });
}
