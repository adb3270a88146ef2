import { isProse } from '../document/content/blocks';
import { attribute, classes, closest, contains, isHidden, namesOf, type PageElement, role } from '../document/tree';
import { lastOf } from '../lists';
import { opening } from '../source/tags';
import { formatNumber, quote } from '../text';
import type { Rule } from './rule';
import { cardKey } from './shared/cards';
import { inContent } from './shared/examples';

const SHOWN_ON_DEMAND =
  /tab|panel|pane|accordion|collaps|expand|toggle|more|modal|dialog|popup|toast|snackbar|popover|tooltip|dropdown|slide|error|success|alert|message|confirm|thank|answer|spoiler|form|player|video/i;
/** Notes for screen readers, and what a form says after it is sent. */
const NOT_FOR_READING =
  /a11y|sr-only|screen-?reader|visually|aria|live|message|notice|notification|feedback|status|error|success/i;
const MIN_SIZE = 40;

function isShownOnDemand(element: PageElement, controlled: Set<string>): boolean {
  const { properties } = element.hast;
  const id = attribute(element, 'id') ?? '';
  if (
    /^(dialog|form|details|noscript)$/.test(element.tag) ||
    /^(tabpanel|dialog|alertdialog|alert|status|tooltip|region)$/.test(role(element)) ||
    controlled.has(id)
  )
    return true;
  return (
    properties.hidden === 'until-found' ||
    ['x-show', 'v-show', 'ng-show', 'popover'].some((name) => name in properties) ||
    (isHidden(element) && SHOWN_ON_DEMAND.test(`${id} ${classes(element).join(' ')}`))
  );
}

export const hiddenText: Rule = {
  id: 'hidden-text',
  severity: 'information',
  advice: 'Remove hidden prose',
  reason: 'The agent reads hidden text like any other. It may quote words that no visitor sees, such as an old price.',
  firesOn: 'Prose that is hidden by an inline style or by `hidden`.',
  silentOn:
    'Tab panels, dialogs, other text that a control shows, React’s streamed parts, a form’s messages, notes for screen readers, and code, such as a diagram’s source.',
  checks: 'document',
  bad: inContent('<p hidden>Until last spring we sold this loaf for half the price on Mondays.</p>'),
  good: inContent(
    '<div role="tabpanel" hidden>A wheat loaf can be cut as soon as it has cooled down to room temperature.</div>',
  ),
  check(page) {
    const found = new Map<PageElement, { text: string; size: number }>();
    for (const block of page.document.content.blocks) {
      const hidden =
        isProse(block) &&
        block.owner.tag !== 'pre' &&
        !page.document.content.partOf(block.texts[0]) &&
        !/cookies/i.test(block.text)
          ? closest(block.texts[0], isHidden)
          : undefined;
      const isNote = (outer: PageElement): boolean =>
        hidden !== undefined &&
        contains(hidden, outer) &&
        (NOT_FOR_READING.test(`${namesOf(outer)} ${role(outer)}`) || 'ariaLive' in outer.hast.properties);
      if (hidden && !closest(block.texts[0], isNote) && hidden.last >= lastOf(block.texts).index)
        found.set(hidden, {
          text: found.get(hidden)?.text ?? block.text,
          size: (found.get(hidden)?.size ?? 0) + block.text.length,
        });
    }
    if (!found.size) return [];
    const controlled = new Set(
      page.document.nodes.flatMap((node) =>
        node.type === 'element'
          ? ['ariaControls', 'ariaDescribedBy'].flatMap((name) => attribute(node, name)?.split(' ') ?? [])
          : [],
      ),
    );
    return [...found]
      .filter(
        ([element, { size }]) =>
          size >= MIN_SIZE &&
          element.tag !== 'body' &&
          !closest(element, (outer) => isShownOnDemand(outer, controlled)),
      )
      .map(([element, { text, size }]) => ({
        at: opening(element),
        repeatKey: cardKey(element),
        message: `The agent reads ${formatNumber(size)} characters here that visitors do not see: ${quote(text)}. Remove them, or show them.`,
      }));
  },
};
