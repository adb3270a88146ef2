import * as vscode from 'vscode';
import type { ShownFinding } from '../core/fixes/quick-fix';
import { shortfallOf, shownFindings } from '../service/editor';
import { isInside } from '../site/paths';
import { fileName, isInWorkspace, pointAt, toRange } from './editor';
import type { Result, Services } from './services';

export const SOURCE = 'First Read';

/** A hover lists them all, above the link to the fixes. */
const MOST_LISTED_REPEATS = 5;

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  information: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function toDiagnostic(
  { message, severity, rule, layout }: Omit<ShownFinding, 'link'>,
  range: vscode.Range,
  uriOf?: (path: string) => vscode.Uri,
): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, message, SEVERITIES[severity]);
  diagnostic.source = SOURCE;
  diagnostic.code = {
    value: rule,
    target: vscode.Uri.parse(`command:firstRead.explainRule?${encodeURIComponent(JSON.stringify([rule]))}`),
  };
  if (layout && uriOf) {
    const related = (path: string, at: vscode.Range, note: string): vscode.DiagnosticRelatedInformation =>
      new vscode.DiagnosticRelatedInformation(new vscode.Location(uriOf(path), at), note);
    const { template } = layout;
    diagnostic.relatedInformation = [
      template
        ? related(template.path, pointAt(template.line, 1), 'This template writes it. Mend it here.')
        : related(
            layout.path,
            pointAt(layout.line, layout.column),
            'Here in the built page. Mend it in the theme, or in what the page includes.',
          ),
    ];
  }
  return diagnostic;
}

function repeatsOf(
  document: vscode.TextDocument,
  { repeats }: ShownFinding,
): vscode.DiagnosticRelatedInformation[] | undefined {
  return repeats?.slice(0, MOST_LISTED_REPEATS).map((repeat) => {
    const location = new vscode.Location(document.uri, toRange(document, repeat));
    return new vscode.DiagnosticRelatedInformation(location, 'Here too.');
  });
}

export function problemDiagnostic(
  message: string,
  range = pointAt(1, 1),
  severity = vscode.DiagnosticSeverity.Warning,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, severity), { source: SOURCE });
}

/** Open pages have live findings. The last audit's stand for the others. */
export class Diagnostics {
  private readonly collection = vscode.languages.createDiagnosticCollection('first-read');
  private readonly live = new Set<string>();
  private readonly audited = new Map<string, vscode.Diagnostic[]>();

  constructor({ context, analyses }: Services) {
    context.subscriptions.push(
      this.collection,

      analyses.onDidAnalyze((result) => isInWorkspace(result.document) && this.show(result)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => {
        if (this.live.delete(uri.toString())) this.collection.set(uri, this.audited.get(uri.toString()));
      }),
    );
  }

  /** `pages` are by the text of each file's address. */
  showAudit(pages: Map<string, vscode.Diagnostic[]>): void {
    for (const [uri, diagnostics] of pages) this.audited.set(uri, diagnostics);
    this.collection.set(
      [...pages].filter(([uri]) => !this.live.has(uri)).map(([uri, own]) => [vscode.Uri.parse(uri), own]),
    );
  }

  forgetUnder(folders: vscode.Uri[]): void {
    const isUnder = (uri: string): boolean => folders.some((folder) => isInside(folder.toString(), uri));
    const gone = [...this.audited.keys()].filter(isUnder);
    for (const uri of gone) this.audited.delete(uri);
    this.collection.set(gone.filter((uri) => !this.live.has(uri)).map((uri) => [vscode.Uri.parse(uri), undefined]));
  }

  private show(result: Result): void {
    const { document, place, context } = result;
    const problem = shortfallOf(result);
    const diagnostics = shownFindings(result).map((finding) => {
      const diagnostic = toDiagnostic(finding, toRange(document, finding), place?.uriOf);
      diagnostic.relatedInformation ??= repeatsOf(document, finding);
      return diagnostic;
    });
    if (problem && !context?.notAPage)
      diagnostics.push(problemDiagnostic(`${fileName(document.uri)} was not analysed in full. ${problem}`));
    const key = document.uri.toString();
    this.live.add(key);
    // What was mended and saved must not come back from the audit when the file is closed.
    if (this.audited.has(key) && !document.isDirty) this.audited.set(key, diagnostics);
    this.collection.set(document.uri, diagnostics);
  }
}
