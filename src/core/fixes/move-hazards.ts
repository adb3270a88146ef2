import jsTokens from 'js-tokens';
import type { Document } from '../document/document';
import {
  attribute,
  classes,
  closest,
  contains,
  descendants,
  isHidden,
  lastIndex,
  type PageElement,
  type PageNode,
  tagged,
  textOf,
  type Tree,
} from '../document/tree';
import { type Origin, textAt } from '../origin';
import type { Page } from '../page';
import { tokensOf } from '../source/script';
import { isSelfContained, sharesVariable } from '../source/template-blocks';
import { positionsIn } from '../text';
import type { Offset, Range } from '../types';

/** Attributes by which Vue, Alpine, Angular and Thymeleaf make an element conditional, or give it its data. */
const DIRECTIVE = /^(?:v-(?:if|else|for|show)|x-(?:if|for|show|data)|\*ng|ng-(?:if|repeat|show|controller)|th:)/i;
const FINDS_BY_POSITION = /\b(?:previous(?:Element)?Sibling|currentScript)\b/;
const END_OF_BODY = /<\/(?:body|html)[\s>]/i;

const hasDirective = ({ hast }: PageElement): boolean =>
  Object.keys(hast.properties).some((name) => DIRECTIVE.test(name));

function crossesTemplateTags({ origin }: PageElement, passed: Origin): boolean {
  return !isSelfContained(origin) || !isSelfContained(passed) || sharesVariable(origin, passed);
}

function leavesDirective(block: PageElement, target: PageNode): boolean {
  const isBranch = Object.keys(block.hast.properties).some((name) => /^v-(?:if|else)/.test(name));
  const isLeftWrapper = (outer: PageElement): boolean =>
    outer !== block &&
    !contains(outer, target) &&
    (hasDirective(outer) || isHidden(outer) || /:|^template$/.test(outer.tag));
  return isBranch || closest(block, isLeftWrapper) !== undefined;
}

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

function mentions(code: string, { ids, inSelectors }: ReturnType<typeof namesOf>): boolean {
  return [...jsTokens(code)].some(({ type, value }) => {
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
function dependentScript(document: Document, block: PageElement, target: PageNode): PageElement | undefined {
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

/** Why a block cannot go after a target, which ends at an offset, without harm that the page's text would not show. */
export function moveHazard(page: Page, block: PageElement, target: PageNode, end: Offset): string | undefined {
  const { file } = page.source;
  const passed = { file, start: block.origin.end, end };
  const holds = (place: Range, offset: Offset): boolean => place.start < offset && offset < place.end;
  const leavesEnclosure = page.source.draft?.enclosures.some(
    (place) => holds(place, block.origin.start) !== holds(place, end),
  );
  // What looks like a template tag in a built page is an example in its text.
  const crossesTags = !page.options.isBuilt && crossesTemplateTags(block, passed);
  if (leavesEnclosure || crossesTags || leavesDirective(block, target))
    return 'It would cross a template block, and so be shown to other visitors or on other pages.';
  if (END_OF_BODY.test(textAt(passed))) return 'It would land outside the body.';
  const script = dependentScript(page.document, block, target);
  if (!script) return undefined;
  const where = script.origin.file === file ? ` at line ${positionsIn(file.text)(script.origin.start).line}` : '';
  return `It would come after the script${where}, which may need it. Move the two together by hand.`;
}
