import * as vscode from 'vscode';
import { robotsBlocked } from '../core/rules/robots-blocked';
import { knownAddresses } from '../site/links';
import { checkRobotsFile, type RobotsFinding } from '../site/robots-file';
import { toDiagnostic } from './diagnostics';
import { fileName, isInWorkspace, toRange, toWorkspaceEdit } from './editor';
import type { Services } from './services';

const inBuildOutput = (finding: RobotsFinding): RobotsFinding => ({
  ...finding,
  message: `${finding.message} The next build overwrites this file, so change its source.`,
  fix: () => undefined,
});

/** In an open robots.txt, marks the lines that block a search bot, and offers the fix. */
export function registerRobotsFile({ context, workspaces }: Services): void {
  const collection = vscode.languages.createDiagnosticCollection('first-read-robots');

  async function findingsOf(document: vscode.TextDocument): Promise<RobotsFinding[] | undefined> {
    const { version, uri } = document;
    const place = fileName(uri) === 'robots.txt' && isInWorkspace(document) ? workspaces.placeOf(uri) : undefined;
    if (!place) return undefined;
    const { site, settings, isBuilt } = await place.project.locate(place.path, place.top, place.defaults);
    const severity = settings.rules?.[robotsBlocked.id] ?? robotsBlocked.severity;
    const addresses = await knownAddresses(place.project, site);
    if (version !== document.version || document.isClosed) return undefined;
    const findings = severity === 'off' ? [] : checkRobotsFile(document.getText(), site.url, addresses, severity);
    return isBuilt ? findings.map(inBuildOutput) : findings;
  }

  async function check(document: vscode.TextDocument): Promise<void> {
    const findings = await findingsOf(document);
    if (findings)
      collection.set(
        document.uri,
        findings.map((finding) => toDiagnostic(finding, toRange(document, finding))),
      );
  }

  async function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.CodeAction[]> {
    return ((await findingsOf(document)) ?? [])
      .filter((finding) => toRange(document, finding).intersection(range))
      .flatMap((finding) => {
        const fix = finding.fix();
        if (!fix) return [];
        const { title, edits } = fix;
        return Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
          edit: toWorkspaceEdit(document, edits),
          diagnostics: [toDiagnostic(finding, toRange(document, finding))],
        });
      });
  }

  const checkAll = (): void => vscode.workspace.textDocuments.forEach((document) => void check(document));
  checkAll();
  context.subscriptions.push(
    collection,
    workspaces.onDidChange(checkAll),
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.workspace.onDidChangeTextDocument(({ document }) => check(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    vscode.languages.registerCodeActionsProvider(
      { pattern: '**/robots.txt' },
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
  );
}
