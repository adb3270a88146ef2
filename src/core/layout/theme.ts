import { MappedText } from '../document/mapped-text';
import {
  attribute,
  childElements,
  closest,
  descendants,
  HEADINGS,
  type PageElement,
  type PageNode,
  textOf,
  type Tree,
} from '../document/tree';
import { textAt } from '../origin';
import { type Insert, isUnknown } from '../source/markdown/inserts';
import type { ParsedMarkdown } from '../source/markdown/parse';
import type { Theme } from '../source/markdown/to-html';
import { collapse, escapeHtml, isBlank, lettersOf } from '../text';
import { type BuiltOutput, findBuiltOutputs } from './built-inserts';

/** A built page with the place of its old content. */
export interface BuiltPage {
  tree: Tree;
  slotNodes: PageNode[];
  /** The Markdown that was looked for in it, and whether the page is known to be built from that. */
  reference: ParsedMarkdown;
  exact: boolean;
  borrowed: boolean;
}

const isFragmentLink = (element: PageElement): boolean =>
  element.tag === 'a' && (attribute(element, 'href') ?? '').startsWith('#');

export const elementsIn = (tree: Tree, nodes: PageNode[]): PageElement[] =>
  nodes.flatMap((node) => (node.type === 'element' ? [node, ...descendants(tree, node)] : []));

/** A heading's own words, without a permalink's. */
export function headingWords(tree: Tree, heading: PageElement): PageNode[] {
  const texts = tree.nodes
    .slice(heading.index, heading.last + 1)
    .filter((node) => node.type === 'text' && !isBlank(node.value.replaceAll('\u200b', '')));
  const plain = texts.filter((node) => !closest(node, isFragmentLink));
  return plain.length ? plain : texts;
}

export const headingText = (tree: Tree, heading: PageElement): string =>
  collapse(headingWords(tree, heading).map(textOf).join(' '));

interface HeadingFrame {
  level: number;
  text: string;
  before: string;
  after: string;
}

/** The markup that the generator puts around a heading's words, such as a permalink. */
function headingFrames({ tree, slotNodes }: BuiltPage): HeadingFrame[] {
  return elementsIn(tree, slotNodes).flatMap((heading) => {
    const words = HEADINGS.has(heading.tag) ? headingWords(tree, heading) : [];
    if (words.length !== 1 || (words[0].parent !== heading && !isFragmentLink(words[0].parent!))) return [];
    const parent = heading.parent!;
    const outer =
      slotNodes.includes(parent) && childElements(parent).every((child) => child === heading || isFragmentLink(child))
        ? parent
        : heading;
    const written = tree.html.text.slice(words[0].html.start, words[0].html.end);
    const before = tree.html.text.slice(outer.html.start, words[0].html.start);
    const after = tree.html.text.slice(words[0].html.start + written.trimEnd().length, outer.html.end);
    return [{ level: Number(heading.tag[1]), text: written.trim(), before, after }];
  });
}

/** Each code block as built, with its highlighting, line numbers and label, by its letters. */
function codeBlocks({ tree, slotNodes }: BuiltPage): Map<string, string> {
  const blocks = new Map<string, string>();
  for (const pre of elementsIn(tree, slotNodes).filter(({ tag }) => tag === 'pre')) {
    const top = closest(pre, (element) => slotNodes.includes(element))!;
    const outer = descendants(tree, top).some(({ tag }) => tag === 'p' || tag === 'li') ? pre : top;
    blocks.set(textOf(pre).replace(/\s/g, ''), tree.html.text.slice(outer.html.start, outer.html.end));
  }
  return blocks;
}

/** With no record of what was built, a parameter in prose that the output lacks shows that the insert was edited. */
function looksEdited(written: string, output: string): boolean {
  return [...written.matchAll(/"([^"]*\S [^"]*)"/g)].some(([, words]) => !lettersOf(output).includes(lettersOf(words)));
}

/** Learns from a built page how its generator prints headings, code and the inserts that we cannot expand. */
export function learnTheme(page: BuiltPage): (markdown: ParsedMarkdown) => Theme {
  const frames = headingFrames(page);
  const code = codeBlocks(page);
  const packsCells = elementsIn(page.tree, page.slotNodes).some(
    ({ tag, children }) =>
      tag === 'tr' &&
      children.length > 1 &&
      children.every((cell) => cell.type === 'element' && !/\s$/.test(textOf(cell))),
  );
  const written = (insert: Insert): string => collapse(textAt(insert.origin));
  const outputs = new Map<string, BuiltOutput[]>();
  for (const [insert, output] of page.borrowed && !page.exact ? [] : findBuiltOutputs(page.reference, page.slotNodes)) {
    outputs.set(written(insert), [...(outputs.get(written(insert)) ?? []), output]);
  }

  return (markdown) => {
    const used = new Map<string, number>();
    return {
      insert(insert, isBlock) {
        const key = written(insert);
        const known = isUnknown(insert) ? outputs.get(key) : undefined;
        if (!known) return undefined;
        used.set(key, (used.get(key) ?? -1) + 1);
        const output = known[used.get(key)!] ?? known[0];
        const result = new MappedText(markdown.file);
        if ('text' in output)
          result.put(
            isBlock && output.text ? `<p>${escapeHtml(output.text)}</p>` : escapeHtml(output.text),
            insert.origin,
          );
        else for (const node of output.nodes) result.copy(page.tree.html, node.html.start, node.html.end);
        return !page.exact && looksEdited(key, result.text) ? undefined : result;
      },
      heading({ level, text }, id) {
        const frame =
          frames.find((known) => known.level === level) ?? frames.find((known) => level > 1 && known.level > 1);
        const fit = (html: string): string =>
          html
            .replace(/(<\/?h)[1-6]/gi, `$1${level}`)
            .replace(/href=("#[^"]*"|#[^\s>]*)/g, `href="#${id}"`)
            .replace(/(?<=>)[^<>]+/g, (label) => label.replaceAll(frame!.text, () => escapeHtml(text)));
        return frame && { before: fit(frame.before), after: fit(frame.after) };
      },
      packsCells,
      codeBlock: (text) => code.get(text.replace(/\s/g, '')),
    };
  };
}
