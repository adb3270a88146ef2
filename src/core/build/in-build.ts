import type { Cache } from '../cache';
import { isLogo, titleOf } from '../document/content/headline';
import { parsePage, type Served } from '../document/document';
import type { Rewrite } from '../document/mapped-text';
import { closest, isFragmentLink, type PageText } from '../document/tree';
import { Unreadable } from '../limits';
import type { Draft } from '../source/source';
import { lettersOf } from '../text';
import type { AnalyzeOptions, Layout } from '../types';
import { type Baseline, chooseBaseline, isRewritten } from './baseline';
import { BuiltPage } from './built-page';
import { partsOf } from './change';
import { bodyOf, nameOf, ownH1, type ParsedDraft, parseDraft } from './draft';
import { wordsOfHeading } from './headings';
import { knownEdits } from './known-edits';
import { likelyEdits } from './likely-edits';
import { findOutputs } from './made';
import { Match } from './match';
import { described, renamed, renamedPage } from './names';
import { newBodyPatch } from './new-body';
import { placeOrigins } from './origins';
import { type Patch, patchFor } from './patch';
import { guessedSlot, markedSlot, matchedSlot } from './slot';
import { editedValues } from './value-edits';
import { Words } from './words';

/** The draft of another version of the source. There is none if that cannot be read. */
export type DraftOf = (text: string) => Draft | undefined;

const NO_PATCH: Patch = { rewrites: [], estimated: [] };

interface Task {
  page: BuiltPage;
  draft: ParsedDraft;
  layout: Layout;
  selectors: string[];
}

function wholeBodyPatch({ page, draft, layout, selectors }: Task, known?: Match): Patch {
  const slot =
    (known && matchedSlot(known, page.content)) ??
    markedSlot(page.tree) ??
    guessedSlot(page.tree, page.content, selectors, layout.siblingLetters);
  if (!slot) throw new Unreadable(`No place for the content was found in ${layout.path}.`);
  return newBodyPatch(page, slot, draft, layout, known);
}

/** A label that was changed in place is changed in the title, and wherever the page prints it outside a menu. */
function editedLabels(match: Match, { labels = [] }: ParsedDraft): Patch {
  const olds = match.draft.labels ?? [];
  const patch: Patch = { rewrites: [], estimated: [] };
  const isEcho = (node: PageText): boolean => match.isUnpaired(node) && !closest(node, ({ tag }) => tag === 'nav');
  for (const [i, { text, origin }] of olds.length === labels.length ? labels.entries() : []) {
    const rewrites = renamed(match.built.tree, olds[i].text, text, isEcho);
    patch.rewrites.push(...rewrites);
    if (rewrites.length)
      patch.estimated.push(origin, ...rewrites.map(({ start, end }) => match.built.tree.html.origin(start, end)));
  }
  return patch;
}

/** Tells the texts that may repeat a page's name: the layout's, apart from the table of contents. */
function echoesIn(match: Match): (node: PageText) => boolean {
  return (node) => match.isUnpaired(node) && !closest(node, isFragmentLink);
}

function patchFromBaseline(task: Task, match: Match): Patch {
  const { page, draft } = task;
  const old = match.draft;
  if (old.file.text === draft.file.text) return NO_PATCH;
  const outputs = findOutputs(match);
  const isBodyNew =
    !match.container && !old.made.length && partsOf(bodyOf(draft.tree)).some((part) => part !== ownH1(draft));
  if (isBodyNew && old.html.text !== draft.html.text) return wholeBodyPatch(task);
  const { changes, unshown } = knownEdits(match, draft, outputs);
  const patch = patchFor(page.tree, draft, changes, outputs);
  const [oldName, name] = [old, draft].map(nameOf);
  const names = oldName && name ? renamedPage(page.tree, oldName, name, echoesIn(match)) : [];
  const description = old.description === draft.description ? [] : described(page.tree, draft);
  const editedTitle = draft.title && oldName !== name ? [draft.title.origin] : [];
  const labels = editedLabels(match, draft);
  const values = editedValues(match, draft);
  return {
    rewrites: [...patch.rewrites, ...names, ...labels.rewrites, ...values.rewrites, ...description],
    estimated: [...patch.estimated, ...(names.length ? editedTitle : []), ...labels.estimated, ...values.estimated],
    unshown: [...(names.length ? [] : editedTitle), ...values.unshown, ...unshown],
  };
}

/** A title that the page has nowhere is new, if the page is known to be out of date. */
function newTitle({ page, draft }: Task, match: Match): Rewrite[] {
  const { headline } = page.content;
  const name = nameOf(draft);
  if (!name || !headline || lettersOf(titleOf(page.tree)).includes(lettersOf(name))) return [];
  const oldName = wordsOfHeading(page.tree, headline);
  const isOwn = !isLogo(page.tree, headline) && (!draft.title || match.isUnpaired(headline));
  const isNamed =
    isOwn && lettersOf(titleOf(page.tree)).startsWith(lettersOf(oldName)) && lettersOf(oldName) !== lettersOf(name);
  return isNamed ? renamedPage(page.tree, oldName, name, echoesIn(match)) : [];
}

function patchFromEvidence(task: Task, match: Match): Patch {
  if (isRewritten(match)) return wholeBodyPatch(task);
  const changes = likelyEdits(match, task.layout.siblingLetters);
  if (!changes.length) return NO_PATCH;
  const patch = patchFor(task.page.tree, task.draft, changes, []);
  return { ...patch, rewrites: [...patch.rewrites, ...newTitle(task, match)] };
}

function baselineOf({ page, draft, layout }: Task, draftOf: DraftOf, cache: Cache, key: string): Baseline | undefined {
  const texts = [...new Set([layout.builtFrom ?? [], layout.earlierTexts ?? []].flat())];
  const fullKey = JSON.stringify([key, texts, layout.siblingLetters]);
  if (cache.baseline?.key === fullKey) return cache.baseline;
  const drafts = texts.flatMap((text) => {
    if (text === draft.file.text) return draft;
    const other = draftOf(text);
    return other ? parseDraft(other) : [];
  });
  cache.baseline = drafts.length ? { ...chooseBaseline(page, drafts, layout.siblingLetters), key: fullKey } : undefined;
  return cache.baseline;
}

/** A source's built page as it is, with only the author's edits patched in, and its nodes placed in the source. */
export function readInBuild(
  own: Draft,
  layout: Layout,
  options: AnalyzeOptions,
  draftOf: DraftOf,
  cache: Cache,
): Served {
  const isNewPage = cache.page?.file.text !== layout.html || cache.page.file.path !== layout.path;
  const page = isNewPage || !cache.page ? new BuiltPage(layout) : cache.page;
  if (isNewPage) Object.assign(cache, { page, baseline: undefined });
  const draft = parseDraft(own, cache.draft);
  const selectors = [options.contentSelector ?? [], layout.slotSelectors ?? []].flat();
  const task: Task = { page, draft, layout, selectors };
  const baseline = baselineOf(
    task,
    draftOf,
    cache,
    JSON.stringify([options.language, options.dialect, options.rawHtml]),
  );
  const known = baseline?.isOutdated ? undefined : baseline?.match;

  if (layout.borrowed || (!known && markedSlot(page.tree) && !new Match(draft, page.words).container)) {
    const html = page.tree.html.rewrite(wholeBodyPatch(task, known).rewrites);
    return { tree: parsePage(html, cache.served), layout, written: draft.tree, contentFile: draft.file };
  }
  const current = (): Match => (baseline?.match.draft === draft ? baseline.match : new Match(draft, page.words));
  const { rewrites, ...patched } = known ? patchFromBaseline(task, known) : patchFromEvidence(task, current());
  // Origins are written into the tree, so the cached one is handed out only once.
  const isAsParsed = isNewPage && !rewrites.length;
  const tree = isAsParsed ? page.tree : parsePage(page.tree.html.rewrite(rewrites), cache.served);
  const standIns = placeOrigins(isAsParsed ? current() : new Match(draft, new Words(tree)));
  return { tree, layout, written: draft.tree, standIns, ...patched, isEdited: rewrites.length > 0 };
}
