import { contentAfterCutoff } from './content-after-cutoff';
import { contentPruned } from './content-pruned';
import { descriptionMissing } from './description-missing';
import { formulaLost } from './formula-lost';
import { h1Ambiguous } from './h1-ambiguous';
import { h1Missing } from './h1-missing';
import { heavyNavigation } from './heavy-navigation';
import { hiddenText } from './hidden-text';
import { iconOnly } from './icon-only';
import { iframeContent } from './iframe-content';
import { imageAltLost } from './image-alt-lost';
import { imageAltMissing } from './image-alt-missing';
import { imageAltWeak } from './image-alt-weak';
import { jsOnlyContent } from './js-only-content';
import { linkNeedsScript } from './link-needs-script';
import { linkTextVague } from './link-text-vague';
import { linkUnseen } from './link-unseen';
import { pageNoindex } from './page-noindex';
import { pageTooLarge } from './page-too-large';
import { priceMisread } from './price-misread';
import { queryAfterCutoff } from './query-after-cutoff';
import { queryMissing } from './query-missing';
import { queryNearMiss } from './query-near-miss';
import { queryNotInHeading } from './query-not-in-heading';
import { robotsBlocked } from './robots-blocked';
import type { Rule } from './rule';
import { snippetClutter } from './snippet-clutter';
import { sourceSignals } from './source-signals';
import { structuredDataOnly } from './structured-data-only';
import { tableCellsMerge } from './table-cells-merge';
import { titleMissing } from './title-missing';

export const RULES: readonly Rule[] = [
  imageAltMissing,
  imageAltWeak,
  imageAltLost,
  jsOnlyContent,
  iframeContent,
  structuredDataOnly,
  heavyNavigation,
  contentAfterCutoff,
  contentPruned,
  queryMissing,
  queryNearMiss,
  queryAfterCutoff,
  queryNotInHeading,
  h1Missing,
  h1Ambiguous,
  snippetClutter,
  titleMissing,
  descriptionMissing,
  linkTextVague,
  linkNeedsScript,
  linkUnseen,
  iconOnly,
  priceMisread,
  formulaLost,
  hiddenText,
  tableCellsMerge,
  sourceSignals,
  pageTooLarge,
  pageNoindex,
  robotsBlocked,
];

export const adviceOf = (rule: string): string => RULES.find(({ id }) => id === rule)?.advice ?? rule;
