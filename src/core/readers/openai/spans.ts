import { headingLevel, HEADINGS, type PageElement, tagged, type Tree } from '../../document/tree';
import type { Origin } from '../../origin';
import type { Run, Span } from '../reader';

/** The innermost heading around each node, by the node's index. */
function headingsAround(tree: Tree): (PageElement | undefined)[] {
  const around = new Array<PageElement | undefined>(tree.nodes.length);
  const headings = [...HEADINGS].flatMap((tag) => tagged(tree, tag)).sort((a, b) => a.index - b.index);
  for (const heading of headings) around.fill(heading, heading.index, heading.last + 1);
  return around;
}

/** The links, images and headings that were printed. `links` has the address of each link that got a marker. */
export function spansOf(
  tree: Tree,
  runs: Run[],
  links: Map<PageElement, string>,
  originOf: (element: PageElement) => Origin,
): Span[] {
  const headings = headingsAround(tree);
  const spans = new Map<PageElement, Span>();

  function open(element: PageElement, { start, end }: Run): Span | undefined {
    const origin = originOf(element);
    const address = links.get(element);
    if (address !== undefined) return { kind: 'link', start, end, origin, address };
    if (element.tag === 'img') return { kind: 'image', start, end, origin };
    if (HEADINGS.has(element.tag)) return { kind: 'heading', start, end, origin, level: headingLevel(element) };
    return undefined;
  }

  function extend(element: PageElement, run: Run): void {
    const span = spans.get(element) ?? open(element, run);
    if (!span) return;
    span.end = run.end;
    spans.set(element, span);
  }

  for (const run of runs) {
    const heading = headings[run.node.index];
    if (heading) extend(heading, run);
    if (run.node.type === 'element') extend(run.node, run);
  }
  return [...spans.values()];
}
