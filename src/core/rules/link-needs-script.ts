import type { Page } from '../page';
import { attribute, closest, descendants, type PageElement, tagged, textOf } from '../parse/tree';
import { isBlank, quote } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { fix, opening, renameTag, setAttribute, writtenAttribute } from './shared/markup';
import { isUnread } from './shared/places';

const NAVIGATES =
  /\blocation(?:\.href)?\s*=(?!=)|\blocation\.(?:assign|replace)\s*\(|\bwindow\.open\s*\(|\b(?:go|open|navigate)_?(?:To)?(?:Page|Url|Link)\s*\(|\b(?:router\.push|navigate(?:To)?|go(?:_?to)?|redirect(?:To)?)\s*\(\s*(?=['"`](?:\/|https?:|[\w-]+\.html?))/i;
const NOT_NAVIGATION =
  /share|tweet|facebook|twitter|linkedin|pinterest|whatsapp|weibo|print|mailto:|log(?:in|out)|sign-?(?:in|out)|location\.href\s*=\s*['"]#|=\s*(?:window\.)?location|width=\d/i;

const hasRealHref = (element: PageElement): boolean =>
  element.tag === 'a' && !/^\s*(?:#|javascript:|$)/i.test(attribute(element, 'href') ?? '');

interface ScriptedLink {
  element: PageElement;
  /** Where it leads, if that is written out. */
  target?: string;
  isOnlyNavigation: boolean;
}

function scriptedLink(page: Page, element: PageElement): ScriptedLink | undefined {
  if (element.tag !== 'a' && !element.hast.properties.onClick) return undefined;
  const inHref = /^\s*javascript:(.*)/is.exec(attribute(element, 'href') ?? '')?.[1];
  const code = [attribute(element, 'onClick'), inHref].find((script) => script && NAVIGATES.test(script));
  if (!code || isUnread(element) || page.content.partOf(element)?.name === 'advert') return undefined;
  if (closest(element, hasRealHref) || descendants(page.tree, element).some(hasRealHref)) return undefined;
  if (NOT_NAVIGATION.test(`${code} ${textOf(element).slice(0, 100)} ${attribute(element, 'className')}`))
    return undefined;
  const { 0: call, index } = NAVIGATES.exec(code)!;
  const literal = /^\s*(['"`])((?:(?!\1|\$\{).)+)\1\s*(?=[;),}]|$)/.exec(code.slice(index + call.length));
  const rest = code.slice(0, index) + code.slice(index + call.length + (literal?.[0].length ?? 0));
  // A link would lead there whatever a condition says, and a page's own function may take a name, not an address.
  const isAddress = /^(?:location|window)/i.test(call) || /[/.]/.test(literal?.[2] ?? '');
  const target = isAddress && !/\bif\b|confirm|&&|\?/.test(rest) ? literal?.[2] : undefined;
  return {
    element,
    target,
    isOnlyNavigation: !/\w/.test(rest.replace(/window|document|return|false|javascript/g, '')),
  };
}

/** An `href` in place of the script. A handler that does more than navigate stays. */
function asLink(page: Page, element: PageElement, target: string, isOnlyNavigation: boolean): Edit[] | undefined {
  const renamed =
    element.tag === 'a' ? [] : /^(button|span|div)$/.test(element.tag) ? renameTag(page, element, 'a') : undefined;
  const href = setAttribute(page, element, 'href', target);
  const dropped = [isOnlyNavigation ? 'onclick' : [], element.tag === 'button' ? 'type' : []]
    .flat()
    .flatMap((name) => writtenAttribute(page, element, name) ?? []);
  if (!renamed || !href) return undefined;
  return [...renamed, ...dropped.map(({ start, end }) => ({ start: start - 1, end, text: '' })), href];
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
  check(page) {
    const scripted = page.tree.nodes.flatMap((node) =>
      node.type === 'element' ? (scriptedLink(page, node) ?? []) : [],
    );
    // Outside the content it is enough that one link on the page leads there, or that one finding says so.
    const reached = new Set(scripted.length ? tagged(page.tree, 'a').map((link) => attribute(link, 'href')) : []);
    return scripted
      .filter(({ element, target }) => page.isOwn(element) || !target || reached.size < reached.add(target).size)
      .map(({ element, target, isOnlyNavigation }) => ({
        at: opening(page, element),
        message: `${isBlank(textOf(element)) ? 'This element' : quote(textOf(element))} leads somewhere only by script, so the agent gets no link to follow. Use an href.`,
        fixes: [
          target !== undefined && fix(`Link to ${quote(target)}`, asLink(page, element, target, isOnlyNavigation)),
        ],
      }));
  },
};
