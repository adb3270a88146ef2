import { closest, contains, isHidden, type PageElement, type PageNode } from '../document/tree';
import { type Origin, textAt } from '../origin';
import type { Page } from '../page';
import { isSelfContained } from '../source/template-blocks';
import { sharesVariable } from '../source/template-variables';
import { positionsIn } from '../text';
import type { Offset, Range } from '../types';
import { dependentScript } from './dependent-script';

/** Attributes by which Vue, Alpine, Angular and Thymeleaf make an element conditional, or give it its data. */
const DIRECTIVE = /^(?:v-(?:if|else|for|show)|x-(?:if|for|show|data)|\*ng|ng-(?:if|repeat|show|controller)|th:)/i;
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
