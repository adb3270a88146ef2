import { attribute, isFragmentLink, isImplied, isTag, lastIndex, type PageNode } from '../document/tree';
import { groupBy } from '../lists';
import { isBlank } from '../text';
import { bodyOf } from './draft';
import type { Match } from './match';
import { groupsAlike } from './pairing';
import type { Words } from './words';

/** A generator adds links to headings and notes, which are not the author's. */
function kindOf(node: PageNode): string {
  if (node.type === 'text') return `text ${node.value.trim()}`;
  if (node.type !== 'element') return node.type;
  return isFragmentLink(node) ? 'fragment link' : node.tag;
}

function namesOf(node: PageNode): string {
  if (node.type !== 'element') return '';
  return ['id', 'className']
    .map((name) => attribute(node, name) ?? '')
    .join(' ')
    .trim();
}

function isWordless(words: Words, node: PageNode): boolean {
  const { start, end } = words.rangeOf(node);
  return start === end;
}

function isWorthPlacing(node: PageNode): boolean {
  if (node.type === 'text') return !isBlank(node.value);
  return node.type === 'element' && !isImplied(node);
}

/** Pairs in order the nodes that have one key, if both sides have as many of them. */
function pairBy(keyOf: (node: PageNode) => string, own: PageNode[], built: PageNode[]): [PageNode, PageNode][] {
  return groupsAlike(own, built, keyOf).flatMap(([same, twins]) => {
    // A theme may draw a rule of its own after the author's, and one rule is as good as another.
    const isSure = twins.length === same.length || (isTag(same[0], 'hr') && twins.length > same.length);
    return isSure ? same.map((node, i): [PageNode, PageNode] => [node, twins[i]]) : [];
  });
}

function pairInGap(match: Match, own: PageNode[]): [PageNode, PageNode][] {
  const { before, after } = match.neighboursOf(own[0]);
  const { nodes } = match.built.tree;
  const built = match
    .nodesBetween(before, after)
    .flatMap((top) => nodes.slice(top.index, lastIndex(top) + 1))
    .filter(isWorthPlacing);
  const named = pairBy((node) => `${kindOf(node)} ${namesOf(node)}`, own.filter(namesOf), built);
  const taken = new Set(named.map(([, twin]) => twin));
  // The generator may give a class to what has none.
  const bare = pairBy(
    kindOf,
    own.filter((node) => !namesOf(node)),
    built.filter((node) => !taken.has(node) && isWordless(match.built, node)),
  );
  return [...named, ...bare];
}

/**
 * Pairs a draft's nodes that have no words, such as icons, empty links and videos, with the built page's. Each is
 * looked for between the words on either side of it.
 */
export function wordlessTwins(match: Match): [own: PageNode, twin: PageNode][] {
  const { tree, words, made } = match.draft;
  // What a shortcode prints is found by other means.
  const ofShortcodes = new Set(made.flatMap((element) => tree.nodes.slice(element.index, element.last + 1)));
  for (const element of made) for (let outer = element.parent; outer; outer = outer.parent) ofShortcodes.add(outer);
  const wordless = tree.nodes
    .slice(bodyOf(tree).index + 1)
    .filter((node) => isWordless(words, node) && isWorthPlacing(node) && !ofShortcodes.has(node));
  return groupBy(wordless, (node) => match.neighboursOf(node).before).flatMap((own) => pairInGap(match, own));
}
