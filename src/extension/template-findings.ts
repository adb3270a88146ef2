import * as vscode from 'vscode';
import type { ShownFinding } from '../core/fixes/quick-fix';
import { addTo, groupBy, uniqueBy } from '../core/lists';
import { IN_LAYOUT } from '../core/rules/rule';
import { shownFindings } from '../service/editor';
import { isAboutNavigation } from '../site/audit/identity';
import { isInside } from '../site/paths';
import { isMendable } from '../site/theme/template-changes';
import { toDiagnostic } from './diagnostics';
import { isSame, pointAt } from './editor';
import type { Result, Services } from './services';
import { mendCommand } from './theme-changes';

/** The editor cuts a range off at its line's end. */
const END_OF_LINE = 10_000;

type UriOf = (path: string) => vscode.Uri;

interface InTemplate {
  template: vscode.Uri;
  /** Where a copy would take the template's place. */
  override?: vscode.Uri;
  diagnostic: vscode.Diagnostic;
  action?: vscode.CodeAction;
  /** Equal for findings that the same changes mend. */
  remedy: string;
}

/** The quick fix that leads from a finding to a change in the theme. `own` is its file, if that is a built page. */
export function mendAction(
  finding: Omit<ShownFinding, 'link'>,
  uriOf: UriOf,
  own?: vscode.Uri,
): vscode.CodeAction | undefined {
  const { rule, recipe, layout } = finding;
  const built = layout ? uriOf(layout.path) : own;
  if (!built || !isMendable(finding)) return undefined;
  const title = recipe ? `Mend this in ${recipe.theme}…` : 'Mend this in the template…';
  const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
  action.command = mendCommand(title, { built, rule, start: (layout ?? finding).start });
  return action;
}

function inTemplate(finding: Omit<ShownFinding, 'link'>, uriOf: UriOf): InTemplate | [] {
  const { layout } = finding;
  if (!layout?.template || layout.template.path === layout.path) return [];
  const { path, line, override } = layout.template;
  const whose = override
    ? ` This file is the theme’s: edit a copy at ${vscode.workspace.asRelativePath(uriOf(override))}, which takes its place.`
    : '';
  const message = finding.message.replace(IN_LAYOUT, '') + whose;
  const range = pointAt(line, 1).union(pointAt(line, END_OF_LINE));
  const diagnostic = toDiagnostic({ ...finding, message, severity: layout.severity }, range);
  return {
    template: uriOf(path),
    override: override ? uriOf(override) : undefined,
    diagnostic,
    action: mendAction(finding, uriOf),
    remedy: `${line} ${isAboutNavigation(finding.rule) ? 'navigation' : `${finding.rule} ${layout.start}`}`,
  };
}

const faultIn = (template: vscode.Uri | undefined, { code }: vscode.Diagnostic): string =>
  JSON.stringify([template?.toString(), code]);

/** A template shows the faults of the pages that it makes: the last audit's, which count those pages, or else an open page's. */
export class TemplateFindings {
  private readonly collection = vscode.languages.createDiagnosticCollection('first-read-theme');
  private audited: InTemplate[] = [];
  private readonly live = new Map<vscode.TextDocument, InTemplate[]>();
  private shown = new Map<string, InTemplate[]>();
  /** Faults whose markup has been edited. Built pages still have them, which says nothing until the next audit. */
  private readonly edited = new Set<string>();

  constructor({ context, analyses }: Services) {
    context.subscriptions.push(
      this.collection,
      analyses.onDidAnalyze((result) => this.showLive(result)),
      vscode.workspace.onDidCloseTextDocument((document) => this.live.delete(document) && this.publish()),
      vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
      vscode.workspace.onDidCreateFiles(({ files }) =>
        this.dismiss(({ override }) => files.some((file) => isSame(file, override))),
      ),
      vscode.languages.registerCodeActionsProvider(
        { pattern: '**' },
        { provideCodeActions: (document, range) => this.actionsAt(document, range) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
  }

  showAudit(findings: Omit<ShownFinding, 'link'>[], uriOf: UriOf): void {
    this.edited.clear();
    this.audited.unshift(...findings.flatMap((finding) => inTemplate(finding, uriOf)));
    this.publish();
  }

  forgetUnder(folders: vscode.Uri[]): void {
    this.audited = this.audited.filter(
      ({ template }) => !folders.some((folder) => isInside(folder.toString(), template.toString())),
    );
    this.publish();
  }

  private followEdit({ document: { uri }, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (!this.shown.has(uri.toString())) return;
    for (const { range, text } of contentChanges) {
      const isHere = ({ template }: InTemplate): boolean => isSame(template, uri);
      const touched = this.all.filter((found) => isHere(found) && found.diagnostic.range.intersection(range));
      const growth = text.split('\n').length - 1 - (range.end.line - range.start.line);
      for (const { diagnostic } of this.all.filter(isHere)) {
        const { start, end } = diagnostic.range;
        if (start.line > range.end.line)
          diagnostic.range = new vscode.Range(start.translate(growth), end.translate(growth));
      }
      this.dismiss((found) => touched.includes(found));
    }
  }

  private dismiss(isOutdated: (found: InTemplate) => boolean): void {
    for (const { template, override, diagnostic } of this.all.filter(isOutdated))
      this.edited.add(faultIn(template, diagnostic)).add(faultIn(override, diagnostic));
    this.audited = this.audited.filter((found) => !isOutdated(found));
    this.publish();
  }

  private get all(): InTemplate[] {
    const live = [...this.live.values()].flat();
    return [
      ...this.audited,
      ...live.filter(({ template, diagnostic }) => !this.edited.has(faultIn(template, diagnostic))),
    ];
  }

  private showLive(result: Result): void {
    const { document, place } = result;
    const found = place ? shownFindings(result).flatMap((finding) => inTemplate(finding, place.uriOf)) : [];
    if (!found.length && !this.live.delete(document)) return;
    if (found.length) this.live.set(document, found);
    this.publish();
  }

  private publish(): void {
    const placeOf = ({ template, diagnostic }: InTemplate): string =>
      JSON.stringify([template.toString(), diagnostic.range.start.line, diagnostic.code]);
    const before = this.shown;
    this.shown = new Map();
    for (const found of uniqueBy(this.all, placeOf)) addTo(this.shown, found.template.toString(), found);
    for (const uri of new Set([...before.keys(), ...this.shown.keys()]))
      this.collection.set(
        vscode.Uri.parse(uri),
        this.shown.get(uri)?.map(({ diagnostic }) => diagnostic),
      );
  }

  private actionsAt({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const own = this.shown.get(uri.toString()) ?? [];
    const here = own.filter(({ diagnostic, action }) => action && diagnostic.range.intersection(range));
    return groupBy(here, ({ remedy }) => remedy).flatMap((alike) => {
      const [{ action }] = alike;
      return action ? Object.assign(action, { diagnostics: alike.map(({ diagnostic }) => diagnostic) }) : [];
    });
  }
}
