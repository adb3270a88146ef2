import type { Page } from '../page';
import { attribute, closest, descendants, type PageElement, textOf } from '../parse/tree';
import { isBlank, quote } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { fix, opening, renameTag, setAttribute, writtenAttribute } from './shared/markup';
import { isUnread } from './shared/places';

const NAVIGATES =
  /\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:assign|replace)\s*\(|\bwindow\.open\s*\(|\b(?:router\.push|navigate(?:To)?|go_?to(?:Page|Url)?|redirect(?:To)?)\s*\(\s*(?=['"`](?:\/|https?:|[\w-]+\.html?))/i;
const NOT_NAVIGATION =
  /share|tweet|facebook|twitter|linkedin|pinterest|whatsapp|weibo|print|mailto:|log(?:in|out)|sign-?(?:in|out)|location\.href\s*=\s*['"]#|=\s*(?:window\.)?location|width=\d/i;

const hasRealHref = (element: PageElement): boolean =>
  element.tag === 'a' && !/^\s*(?:#|javascript:|$)/i.test(attribute(element, 'href') ?? '');

/** An `href` in place of the script. A handler that does more than navigate stays. */
function asLink(page: Page, element: PageElement, target: string, isOnlyNavigation: boolean): Edit[] | undefined {
  const renamed =
    element.tag === 'a' ? [] : /^(button|span|div)$/.test(element.tag) ? renameTag(page, element, 'a') : undefined;
  const href = setAttribute(page, element, 'href', target);
  const handler = isOnlyNavigation ? writtenAttribute(page, element, 'onclick') : undefined;
  if (!renamed || !href) return undefined;
  return [...renamed, ...(handler ? [{ start: handler.start - 1, end: handler.end, text: '' }] : []), href];
}

export const linkNeedsScript: Rule = {
  id: 'link-needs-script',
  severity: 'warning',
  advice: 'Make scripted links real links',
  reason: 'The agent clicks nothing. It can follow only an `href`.',
  firesOn: 'Navigation by `onclick` or `javascript:`.',
  silentOn: 'Menu toggles, and print and share buttons.',
  fixes: 'Make it an `href`, where the target is literal.',
  bad: inContent('<a href="#" onclick="location.href=\'/order\'">Order a loaf</a>'),
  good: inContent('<a href="/order">Order a loaf</a>'),
  check: (page) =>
    page.tree.nodes.flatMap((element) => {
      if (element.type !== 'element' || (element.tag !== 'a' && !element.hast.properties.onClick)) return [];
      const code = [
        attribute(element, 'onClick'),
        /^\s*javascript:(.*)/is.exec(attribute(element, 'href') ?? '')?.[1],
      ].find((script) => script && NAVIGATES.test(script));
      if (
        !code ||
        isUnread(element) ||
        closest(element, hasRealHref) ||
        descendants(page.tree, element).some(hasRealHref)
      )
        return [];
      const text = textOf(element);
      if (NOT_NAVIGATION.test(`${code} ${text.slice(0, 100)} ${attribute(element, 'className')}`)) return [];
      const navigation = NAVIGATES.exec(code)!;
      const literal = /^\s*(['"`])((?:(?!\1|\$\{).)+)\1\s*(?=[;),}]|$)/.exec(
        code.slice(navigation.index + navigation[0].length),
      );
      const rest =
        literal &&
        code.slice(0, navigation.index) + code.slice(navigation.index + navigation[0].length + literal[0].length);
      return {
        at: opening(page, element),
        message: `${isBlank(text) ? 'This element' : quote(text)} leads somewhere only by script, so the agent gets no link to follow. Use an href.`,
        fixes: [
          literal !== null &&
            fix(
              `Link to ${quote(literal[2])}`,
              asLink(
                page,
                element,
                literal[2],
                !/\w/.test(rest!.replace(/window|document|return|false|javascript/g, '')),
              ),
            ),
        ],
      };
    }),
};
