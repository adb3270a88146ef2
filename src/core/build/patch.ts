import { isBlockElement } from '../document/content/blocks';
import { MappedText, replace, type Rewrite } from '../document/mapped-text';
import {
  attribute,
  closest,
  contains,
  headingLevel,
  HEADINGS,
  MADE_ATTRIBUTE,
  type PageNode,
  type PageText,
  textOf,
  type Tree,
} from '../document/tree';
import { addTo } from '../lists';
import type { Origin } from '../origin';
import { applyEdits, collapse, escapeHtml } from '../text';
import type { Edit } from '../types';
import type { Change, Rewording } from './change';
import type { ParsedDraft } from './draft';
import { Headings, headingsIn } from './headings';
import type { MadeOutput } from './made';

/** Changes to a built page's HTML, and the places whose lines are therefore estimates. */
export interface Patch {
  rewrites: Rewrite[];
  estimated: Origin[];
  /** The edits that only a build can show. */
  unshown?: Origin[];
}

/** A draft's nodes as HTML, with the permalinks and the shortcodes' output that the built page has. */
export function rendered(
  { tree, made }: ParsedDraft,
  nodes: PageNode[],
  headings: Headings,
  outputs: Map<string, MappedText>,
): MappedText {
  const html = new MappedText(nodes[0].origin.file);
  const permalink = headings.permalink();
  for (const node of nodes) {
    const known = made.flatMap((element) => {
      const output = contains(node, element) && outputs.get(attribute(element, MADE_ATTRIBUTE.hast) ?? '');
      return output ? replace(element.html, output) : [];
    });
    const permalinks = headingsIn(tree, [node]).flatMap((heading) => {
      const inside = heading.children.at(-1)?.html.end;
      const { end } = heading.html;
      const after = heading.tag === 'h1' ? '' : headings.linkAfter(collapse(textOf(heading)));
      if (after) return replace({ start: end, end }, after);
      return inside === undefined || !permalink ? [] : replace({ start: inside, end: inside }, permalink);
    });
    const inNode = ({ start, end, parts }: Rewrite): Rewrite => ({
      start: start - node.html.start,
      end: end - node.html.start,
      parts,
    });
    const own = new MappedText(node.origin.file).copy(tree.html, node.html.start, node.html.end);
    html.copy(own.rewrite([...known, ...permalinks].map(inNode)));
    if (node.type === 'element' && isBlockElement(node)) html.put('\n');
  }
  return html;
}

/** The built HTML of each shortcode, by how that was written. */
function outputsByWriting({ html }: Tree, outputs: MadeOutput[]): Map<string, MappedText> {
  const known = new Map<string, MappedText>();
  for (const { made, nodes } of outputs) {
    if (!nodes.length) continue;
    const output = new MappedText(made.origin.file);
    for (const node of nodes) output.copy(html, node.html.start, node.html.end);
    known.set(attribute(made, MADE_ATTRIBUTE.hast) ?? '', output);
  }
  return known;
}

/** Rewords texts and leaves the tags between them, so that links and highlighting stay. */
function reworded({ nodes }: Tree, rewordings: Rewording[]): Rewrite[] {
  const edits = new Map<PageText, Edit[]>();
  for (const { from, to, text } of rewordings) {
    for (const node of nodes.slice(from.node.index, to.node.index + 1)) {
      if (node.type !== 'text') continue;
      const start = node === from.node ? from.offset : 0;
      const end = Math.max(start, node === to.node ? to.offset : node.value.length);
      addTo(edits, node, { start, end, text: node === from.node ? text : '' });
    }
  }
  return [...edits].map(([node, own]) => replace(node.html, escapeHtml(applyEdits(node.value, own))));
}

/** Tables of contents follow the headings, and often come before the content. */
function inContents(headings: Headings, tree: Tree, draft: ParsedDraft, changes: Change[]): Rewrite[] {
  const removed = headingsIn(
    tree,
    changes.flatMap((change) => (change.kind === 'replace' ? change.removed : [])),
  );
  const rewrites = removed.flatMap((heading) => headings.removed(heading, removed));
  for (const change of changes) {
    if (change.kind === 'replace') {
      for (const heading of headingsIn(draft.tree, change.added))
        rewrites.push(...headings.added(headingLevel(heading), collapse(textOf(heading)), change.at));
      continue;
    }
    const heading = closest(change.from.node, ({ tag }) => HEADINGS.has(tag));
    if (heading && change.block) rewrites.push(...headings.renamed(heading, collapse(textOf(change.block))));
  }
  return rewrites;
}

export function patchFor(tree: Tree, draft: ParsedDraft, changes: Change[], outputs: MadeOutput[]): Patch {
  const headings = new Headings(tree);
  const known = outputsByWriting(tree, outputs);
  const rewordings = changes.filter((change) => change.kind === 'reword');
  const replacements = changes.filter((change) => change.kind === 'replace');
  const contents = inContents(headings, tree, draft, changes);
  const rewrites = replacements.flatMap(({ removed, added, at }) => [
    ...(added.length ? [replace({ start: at, end: at }, rendered(draft, added, headings, known))] : []),
    ...removed.map(({ html }) => replace(html)),
  ]);
  return {
    rewrites: [...rewrites, ...reworded(tree, rewordings), ...contents],
    estimated: [
      ...rewordings.map(({ origin }) => origin),
      ...replacements.flatMap(({ added }) => added.map(({ origin }) => origin)),
      ...contents.filter(({ parts }) => parts.length).map(({ start, end }) => tree.html.origin(start, end)),
    ],
  };
}
