import { examine, type Examined } from '../analyze';
import type { Cache } from '../cache';
import { metaContent, titleElement } from '../document/content/headline';
import { parsePage } from '../document/document';
import { MappedText } from '../document/mapped-text';
import { isImplied, type PageElement, type Tree } from '../document/tree';
import { LIMITS } from '../limits';
import { lastOf, sum } from '../lists';
import type { Page, ReadPage } from '../page';
import { RULES } from '../rules';
import { LONGEST_LINE } from '../source/comment-places';
import type { HeadPart } from '../source/source';
import { templateTagsIn } from '../source/template-blocks';
import { applyEdits, collapse, lettersOf, lineStart } from '../text';
import type { Edit, Range } from '../types';
import { gainOf } from './gain';
import { changesRead, type Intent, TYPED_WORDS } from './intent';
import { isSameRow, netChange, type Outline, outlineOf, unintendedChange } from './outline';
import type { Diagnosis, EditFix, MoveFix } from './quick-fix';

/** A fix that changes the page's text, and the finding that it is for, if any. */
export interface Attempt {
  fix: EditFix | MoveFix;
  diagnosis?: Diagnosis;
}

type Read = Examined & { page: ReadPage };

const intentOf = ({ fix }: Attempt): Intent => (fix.kind === 'edit' ? fix.intent : {});

/** A fix's edits, with words typed where it leaves the cursor. */
function editsOf({ fix }: Attempt): Edit[] {
  if (fix.kind === 'move' || fix.cursor === undefined) return fix.edits;
  const [edit] = fix.edits;
  const at = fix.cursor - edit.start;
  return [{ ...edit, text: edit.text.slice(0, at) + TYPED_WORDS + edit.text.slice(at) }];
}

/** Where a range is after some edits, with all that they put at its ends. */
function afterEdits({ start, end }: Range, edits: Edit[]): Range {
  const growth = (edit: Edit): number => edit.text.length - (edit.end - edit.start);
  const from = Math.min(
    start,
    ...edits.filter((edit) => edit.start < start && start < edit.end).map((edit) => edit.start),
  );
  return {
    start: from + sum(edits.filter((edit) => edit.end <= from && edit.start < from).map(growth)),
    end: end + sum(edits.filter((edit) => edit.start <= end).map(growth)),
  };
}

const startsIn = (ranges: Range[], { start }: Range): boolean =>
  ranges.some((range) => range.start <= start && start < range.end);

const faultsIn = (diagnoses: Diagnosis[]): number => sum(diagnoses.map(({ repeats = [] }) => 1 + repeats.length));

/** The source's own markup, with no layout around it. */
function ownTree({ source, document }: Page): Tree {
  if (!source.draft) return document;
  return parsePage(
    source.language === 'html' ? MappedText.of(source.file, source.frontMatter.bodyStart) : source.draft.html,
  );
}

function headPart(tree: Tree, part: HeadPart | undefined): PageElement | undefined {
  if (!part) return undefined;
  return part === 'title' ? titleElement(tree) : metaContent(tree, part)?.element;
}

/** Applies fixes to a copy of a page, reads the copy, and compares the two. */
export class Trial {
  readonly after: Examined;
  private readonly edits: Edit[];
  private readonly intents: Intent[];

  constructor(
    private readonly before: Read,
    private readonly attempts: Attempt[],
    cache: Cache,
  ) {
    const { source, document, options } = before.page;
    this.edits = attempts.flatMap(editsOf);
    this.intents = attempts.map(intentOf);
    const rules = RULES.filter(({ id }) => attempts.some(({ diagnosis }) => diagnosis?.rule === id));
    // With no edits since the build, this text is the one that was built.
    const isAsBuilt = options.layout && !options.layout.borrowed && !document.isEdited;
    const layout =
      options.layout && isAsBuilt
        ? { ...options.layout, builtFrom: source.file.text, earlierTexts: [] }
        : options.layout;
    this.after = examine(applyEdits(source.file.text, this.edits), { ...options, layout }, { cache, rules });
  }

  /** Why the fixes must not be made. */
  fault(): string | undefined {
    const { before, after } = this;
    if (!after.page || before.page.source.syntaxError || (after.problem && !before.problem))
      return 'The file would not parse.';
    const changed = this.changeInHead(after.page) ?? this.changeInBody(after.page);
    if (changed) return `It would also change ${changed}.`;
    return this.attempts.map((attempt) => this.faultOfFinding(attempt)).find(Boolean);
  }

  private changeInHead(now: ReadPage): string | undefined {
    const old = this.before.page;
    const { head, queries } = this.intents[0];
    const isInFrontMatter = head && old.source.language !== 'html';
    const keysOf = ({ source }: Page, set: object = {}): string => {
      const entries = Object.entries({ ...source.frontMatter.data, ...set, queries: undefined });
      return JSON.stringify(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
    };
    if (keysOf(old, isInFrontMatter ? { [head.part]: head.text } : {}) !== keysOf(now)) return 'the front matter';
    if (netChange((queries ?? old.declared.queries).map(lettersOf), now.declared.queries.map(lettersOf)).size)
      return 'the target queries';
    const described = collapse(metaContent(now.document, 'description')?.value ?? '');
    if (head && !isInFrontMatter && (head.part === 'title' ? now.document.title : described) !== head.text)
      return `the ${head.part}’s words`;
    // A generator may take the title from the H1.
    const changesH1 = this.intents.some(
      ({ renamesTo, adds, respells }) => renamesTo === 'h1' || adds?.tags.includes('h1') === true || respells,
    );
    const mayRetitle = head?.part === 'title' || (changesH1 && old.source.draft !== undefined);
    return mayRetitle || now.document.title === old.document.title ? undefined : 'the title';
  }

  private changeInBody(now: ReadPage): string | undefined {
    const old = this.before.page;
    const tagsOf = ({ source: { file, frontMatter } }: Page): string[] =>
      templateTagsIn(file.text.slice(frontMatter.bodyStart)).filter(
        (tag) => !(/^\{\{[<%]/.test(tag) && this.intents.some(({ attributes }) => attributes)),
      );
    const { fix } = this.attempts[0];
    const { head, rerenders } = this.intents[0];
    if (!rerenders && netChange(tagsOf(old), tagsOf(now)).size) return 'a template tag';
    const [oldTree, tree] = [ownTree(old), ownTree(now)];
    const outline = (of: Tree, without: Range[]): Outline => {
      const part = headPart(of, head?.part);
      const isLeftOut = (element: PageElement): boolean =>
        element === part ||
        (!isImplied(element) &&
          startsIn(without, element.origin) &&
          startsIn(without, { start: element.origin.end - 1, end: 0 }));
      return outlineOf(of, isLeftOut);
    };
    if (fix.kind === 'move') {
      const isWhole = netChange(outline(oldTree, []), outline(tree, [])).size === 0;
      const landed = afterEdits(lastOf(fix.edits), fix.edits);
      return isWhole && isSameRow(outline(oldTree, fix.edits.slice(0, -1)), outline(tree, [landed]))
        ? undefined
        : 'how the page’s blocks are built';
    }
    const anew = rerenders ? [rerenders] : [];
    const changed = unintendedChange(
      outline(oldTree, anew),
      outline(
        tree,
        anew.map((range) => afterEdits(range, this.edits)),
      ),
      this.intents,
    );
    // In a build, an edited block is only an estimate, so there the outline has to decide.
    if (changed || old.document.layout || this.intents.some(changesRead)) return changed;
    const addsSpaces = this.intents.some(({ spaces }) => spaces);
    const [oldRead, read] = [old, now].map(({ reading: { text } }) =>
      addsSpaces ? text.replace(/\s+/g, '') : collapse(text),
    );
    return oldRead === read ? undefined : 'what the agent reads';
  }

  private faultOfFinding(attempt: Attempt): string | undefined {
    const { fix, diagnosis } = attempt;
    if (fix.kind === 'move')
      return gainOf(this.before.analysis, this.after.analysis) ? undefined : 'The agent would gain nothing by it.';
    if (!diagnosis) return undefined;
    const ofRule = ({ diagnoses }: Examined): Diagnosis[] => diagnoses.filter(({ rule }) => rule === diagnosis.rule);
    const [olds, nows] = [ofRule(this.before), ofRule(this.after)];
    const countAt = (all: Diagnosis[], place: Range): number =>
      all.filter(({ start }) => start === place.start || startsIn([place], { start, end: start })).length;
    const isGone = countAt(nows, afterEdits(diagnosis, this.edits)) < countAt(olds, diagnosis);
    const isCapped = olds.length >= LIMITS.findingsPerRule;
    if (!isGone || (!isCapped && faultsIn(nows) >= faultsIn(olds))) return 'The finding would stay.';
    return Object.keys(fix.intent).length || !this.hidesOthers(olds, nows)
      ? undefined
      : 'It would hide other findings too.';
  }

  /** A comment may cover its line, and no more. */
  private hidesOthers(olds: Diagnosis[], nows: Diagnosis[]): boolean {
    const { text } = this.before.page.source.file;
    // A paragraph of Markdown is often one long line.
    const isProse = this.before.page.source.language !== 'html';
    const places = this.attempts.flatMap(({ diagnosis }) => diagnosis ?? []);
    const isOnFixedLine = ({ start }: Diagnosis): boolean =>
      places.some(
        (place) =>
          (isProse || Math.abs(place.start - start) < LONGEST_LINE) &&
          lineStart(text, place.start) === lineStart(text, start),
      );
    return faultsIn(nows) < faultsIn(olds.filter((old) => !isOnFixedLine(old)));
  }
}
