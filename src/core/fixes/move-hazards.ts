import { attribute, closest, contains, isHidden, type PageElement, type PageNode, textOf } from '../document/tree';
import { type Origin, textAt } from '../origin';
import type { Page } from '../page';
import { isSelfContained } from '../source/template-blocks';
import { sharedVariable } from '../source/template-variables';
import { positionsIn, quote } from '../text';
import type { Offset, Range } from '../types';
import { dependentScript } from './dependent-script';

/** Attributes by which Vue, Alpine, Angular and Thymeleaf make an element conditional, or give it its data. */
const DIRECTIVE = /^(?:v-(?:if|else|for|show)|x-(?:if|for|show|data)|\*ng|ng-(?:if|repeat|show|controller)|th:)/i;
const END_OF_BODY = /<\/(?:body|html)[\s>]/i;

const hasDirective = ({ hast }: PageElement): boolean =>
  Object.keys(hast.properties).some((name) => DIRECTIVE.test(name));

function crossesTemplateTags({ origin }: PageElement, passed: Origin): boolean {
  return !isSelfContained(origin) || !isSelfContained(passed) || sharedVariable(origin, passed) !== undefined;
}

function leavesDirective(block: PageElement, target: PageNode): boolean {
  const isBranch = Object.keys(block.hast.properties).some((name) => /^v-(?:if|else)/.test(name));
  const isLeftWrapper = (outer: PageElement): boolean =>
    outer !== block &&
    !contains(outer, target) &&
    (hasDirective(outer) || isHidden(outer) || /:|^template$/.test(outer.tag));
  return isBranch || closest(block, isLeftWrapper) !== undefined;
}

/** A line of a built page is no help in finding a script in the templates. */
function nameOfScript(page: Page, script: PageElement): string {
  const { file, start } = script.origin;
  if (file === page.source.file && !page.options.isBuilt) return `at line ${positionsIn(file.text)(start).line}`;
  return quote(attribute(script, 'src') ?? script.children.map(textOf).join(''));
}

/** Where some blocks go: after a target, which ends at an offset. */
interface Destination {
  blocks: PageElement[];
  target: PageNode;
  end: Offset;
}

/** Why one of some blocks cannot be moved without harm that the page's text would not show. */
export function moveHazard(page: Page, block: PageElement, { blocks, target, end }: Destination): string | undefined {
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
  const script = dependentScript(page.document, block, blocks, target);
  return (
    script &&
    `It would come after the script ${nameOfScript(page, script)}, which may need it. Move the two together by hand.`
  );
}
