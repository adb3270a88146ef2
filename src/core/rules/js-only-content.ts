import { uniqueBy } from '../lists';
import type { Origin } from '../origin';
import { clientOnlyComponents, emptyPlaces, loadingTexts } from './js-only/empty-places';
import { staticTextFixes } from './js-only/fixes';
import { missingPanels } from './js-only/panels';
import { lacksText } from './js-only/places';
import { isMountPoint, shellOf } from './js-only/shell';
import { standInTexts } from './js-only/stand-ins';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';

/** A loading text this near to a mount point's start tag is that mount point's. */
const LOADER_REACH = 200;

export const jsOnlyContent: Rule = {
  id: 'js-only-content',
  severity: 'warning',
  advice: 'Put script-rendered content in the HTML',
  reason: 'The agent runs no JavaScript and clicks nothing. What a script adds to the page does not exist for it.',
  firesOn:
    'A page with scripts and next to no content; a heading over an empty mount point, island or “Loading…”; a client-only component; tabs and accordions whose panels are empty or absent; a counter that ships as 0; a masked e-mail address.',
  silentOn:
    'Server-rendered, hydrated and streamed markup; pop-ups, sticky bars, slide counters, error slots, video players and analytics; comments and related posts that load later; closed `details` with text; pages that are merely short; sign-in forms and empty lists of tags; an empty page at an address such as `/admin/` or `/search/`.',
  fixes: 'Add a static fallback; change `client:only` to `client:load`; write a counter’s figure.',
  checks: 'document',
  bad: inBody('<div id="root"></div>\n<script src="/app.js"></script>'),
  good: inBody(`<div id="root">${HEADLINE}${PROSE}</div>\n<script src="/app.js"></script>`),
  check(page) {
    const components = clientOnlyComponents(page);
    const shell = components.length ? undefined : shellOf(page);
    if (shell) {
      const what = isMountPoint(shell) ? 'This empty mount point' : 'This page has next to no content, and likely';
      return [{ ...lacksText(what, shell), fixes: () => staticTextFixes(page, shell) }];
    }
    const empty = uniqueBy(
      [...components, ...emptyPlaces(page), ...missingPanels(page)],
      ({ at }) => `${at.file.path} ${at.start}`,
    );
    const isTold = ({ file, start }: Origin): boolean =>
      empty.some(({ at }) => at.file === file && at.start <= start && start <= at.end + LOADER_REACH);
    return [...empty, ...loadingTexts(page).filter(({ at }) => !isTold(at)), ...standInTexts(page)];
  },
};
