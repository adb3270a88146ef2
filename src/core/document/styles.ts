import type { Element } from 'hast';
import { selectAll } from 'hast-util-select';
import { compile, type Element as CssNode } from 'stylis';
import { attribute, classes, type PageElement, tagged, textOf, type Tree } from './tree';

/** CSS, or Sass or Less, whose nesting is read too. */
export interface Stylesheet {
  path: string;
  text: string;
}

export interface StyleRule {
  /** There is none for a `style` element. */
  path?: string;
  selector: string;
  /** As `name:value`. */
  declarations: string[];
  /** It stands in a media query. */
  isConditional: boolean;
}

const PSEUDO_ELEMENT_OR_STATE = /::?(?:before|after|hover|focus(?:-\w+)?|active|visited|checked|target)\b|::[\w-]+/g;

function rulesIn(nodes: CssNode[], path: string | undefined, isConditional = false): StyleRule[] {
  return nodes.flatMap(({ type, props, children }) => {
    if (!Array.isArray(children)) return [];
    if (type !== 'rule') return rulesIn(children, path, isConditional || type === '@media');
    const declarations = children.filter((child) => child.type === 'decl').map(({ value }) => value.toLowerCase());
    return declarations.length
      ? [props].flat().map((selector) => ({ path, selector, declarations, isConditional }))
      : [];
  });
}

/** The rules of a page's `style` elements and of some stylesheets, under any media query. */
export function styleRules(tree: Tree, sheets: Stylesheet[]): StyleRule[] {
  const own = tagged(tree, 'style').map(({ children }) => ({ path: undefined, text: children.map(textOf).join('') }));
  return [...own, ...sheets].flatMap(({ path, text }) => rulesIn(compile(text), path));
}

/** Returns a function that gives the elements which a selector may style, in any state. */
export function matcherFor(tree: Tree): (selector: string) => Element[] {
  const names = new Set<string>();
  for (const node of tree.nodes) {
    if (node.type !== 'element') continue;
    names.add(`#${attribute(node, 'id')}`);
    for (const name of classes(node)) names.add(`.${name}`);
  }
  return (selector) => {
    // Most of a stylesheet is for other pages, and a name that this one lacks shows that at once.
    const needed = selector.replace(/\([^]*\)|\[[^\]]*\]/g, '').match(/[.#][\w-]+(?![\w\\-])/g) ?? [];
    if (!needed.every((name) => names.has(name))) return [];
    try {
      return selectAll(selector.replace(PSEUDO_ELEMENT_OR_STATE, ''), tree.hast);
    } catch {
      return [];
    }
  };
}

export const stylesheetLinks = (tree: Tree): PageElement[] =>
  tagged(tree, 'link').filter((link) => /stylesheet/i.test(attribute(link, 'rel') ?? ''));
