import { isLaterPage } from '../../address';
import { isProse } from '../../document/content/blocks';
import { redirectsAtOnce } from '../../document/content/declared';
import type { Document } from '../../document/document';
import { attribute, tagged, words } from '../../document/tree';
import type { Page } from '../../page';

const LISTING_PATH = /\/(?:tags?|categories|archives?)\//;
/** A tag's page with more prose than this has something to say. */
const MOST_STUB_PROSE = 300;
/** Documentation themes mark every page as an article. */
const DOCS_TOOL =
  /docusaurus|mkdocs|zensical|starlight|vitepress|vuepress|sphinx|docutils|antora|mdbook|gitbook|mintlify|docsy|nextra/i;
const DOCS_ADDRESS = /\/\/docs?\.|\/(?:docs?|documentation|reference|api|manual)\//;
const DOCS_DIALECTS = words('mkdocs starlight vitepress myst mdbook');

/** A page that a generator makes to lead to others: a redirect, a later page of a list, or a tag's. */
export function isStub(document: Document): boolean {
  if (redirectsAtOnce(document) || isLaterPage(document.url)) return true;
  if (!LISTING_PATH.test(document.url)) return false;
  const { body } = document.content;
  // A post may lie under a category's path too.
  const hasPosts = body.filter((block) => isProse(block) && block.size > MOST_STUB_PROSE).length > 1;
  return !hasPosts || tagged(document, 'article').length > 1;
}

export function isDocumentation({ document, options }: Page): boolean {
  const generators = tagged(document, 'meta').filter((meta) => attribute(meta, 'name') === 'generator');
  return (
    generators.some((meta) => DOCS_TOOL.test(attribute(meta, 'content') ?? '')) ||
    DOCS_ADDRESS.test(document.url) ||
    DOCS_DIALECTS.has(options.dialect ?? '')
  );
}
