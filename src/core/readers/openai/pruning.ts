import { classes, type PageElement, role, words } from '../../document/tree';

const TAGS = words('template svg');
const ROLES = words('navigation complementary contentinfo menu menubar');
const CLASSES = words('navbar promo-banner site-banner cookie-notice social-links share-buttons skip-link hidden-md');

/** What makes ChatGPT search drop an element, as far as recordings show. The full list is not known. */
export function prunedBecause(element: PageElement): string | undefined {
  if (TAGS.has(element.tag)) return `<${element.tag}>`;
  if (ROLES.has(role(element))) return `role="${role(element)}"`;
  const name = classes(element).find((name) => CLASSES.has(name));
  return name && `class="${name}"`;
}
