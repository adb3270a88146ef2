import * as vscode from 'vscode';
import { safeEdits } from '../core/edits';
import { resolverFor } from '../core/read/address';
import { disableHere, disableInFile } from '../core/rules/disable-edits';
import { escapeMarkdown } from '../core/rules/shared/markup';
import { escapeHtml, quote } from '../core/text';
import type { Edit, Finding, Fix, Range } from '../core/types';
import { fileAt, titleOfFile } from '../site/links';
import { isBuildOutput } from '../site/site';
import type { Result } from './analyses';
import { shownFindings, toDiagnostic } from './diagnostics';
import { command, editorsOf, PAGE_SELECTOR, pageLanguage, toRange, toWorkspaceEdit } from './editor';
import { FETCHED_SCHEME } from './fetched-pages';
import type { Services } from './services';

const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append('firstRead');

async function linkTitleFix({ place, context, job }: Result, { link }: Finding): Promise<Fix[]> {
  if (!link || !place || !context) return [];
  const url = job.options.url!;
  const path = await fileAt(place.project, context.site, { path: place.path, url }, resolverFor(url)(link.href));
  const title = path && (await titleOfFile(place.project, path));
  const text = title && (job.options.language === 'html' ? escapeHtml(title) : escapeMarkdown(title));
  return text
    ? [{ title: `Use the page’s title: ${quote(title)}`, safe: false, edits: [{ ...link.label, text }] }]
    : [];
}

function disableFixes({ job, view }: Result, { rule, start }: Finding): Fix[] {
  const fix = (title: string, edits: Edit[]): Fix => ({ title, safe: false, edits });
  return [
    fix(`Disable ${rule} here`, disableHere(job.text, view!.syntax, start, rule)),
    fix(`Disable ${rule} in this file`, disableInFile(job.text, view!.syntax, rule)),
  ];
}

async function toAction(result: Result, finding: Finding, fix: Fix): Promise<vscode.CodeAction | undefined> {
  const { document, version, place, context, job } = result;
  const action = new vscode.CodeAction(fix.moves ? `${fix.title}…` : fix.title, vscode.CodeActionKind.QuickFix);
  const run = (name: string, ...args: unknown[]): vscode.Command => ({
    title: fix.title,
    command: `firstRead.${name}`,
    arguments: [document.uri, ...args],
  });
  action.diagnostics = [toDiagnostic(finding, toRange(document, finding), place?.uriOf)];
  action.isPreferred = fix.safe;
  if (fix.moves) action.command = run('previewMove', version, fix);
  else if (fix.dropsQuery) action.command = run('removeQuery', fix.dropsQuery);
  else if (fix.robotsEdits) {
    const robots =
      context?.robotsPath &&
      !isBuildOutput(context.site, context.robotsPath) &&
      (await vscode.workspace.openTextDocument(place!.uriOf(context.robotsPath)));
    // The edits are for the saved text.
    if (!robots || robots.getText() !== job.options.robotsTxt) return undefined;
    action.edit = toWorkspaceEdit(robots, fix.robotsEdits);
    action.command = { title: fix.title, command: 'vscode.open', arguments: [robots.uri] };
  } else {
    if (fix.edits.length) action.edit = toWorkspaceEdit(document, fix.edits);
    if (fix.select) action.command = run('select', fix.select);
  }
  return action;
}

/** The next build would undo an edit to its output, and a fetched page has no file. */
const isEditable = ({ context, document }: Result): boolean =>
  !context?.isBuilt && document.uri.scheme !== FETCHED_SCHEME;

async function quickFixes(result: Result, range: vscode.Range): Promise<vscode.CodeAction[]> {
  const [start, end] = [range.start, range.end].map((position) => result.document.offsetAt(position));
  const findings = shownFindings(result)
    .filter((finding) => finding.start <= end && start <= finding.end)
    .slice(0, 20);
  const offers: [Finding, Fix][] = [];
  for (const finding of findings)
    for (const fix of [...(await linkTitleFix(result, finding)), ...finding.fixes]) offers.push([finding, fix]);
  for (const finding of findings.filter((one, i) => findings.findIndex(({ rule }) => rule === one.rule) === i))
    for (const fix of disableFixes(result, finding)) offers.push([finding, fix]);
  const actions = await Promise.all(
    offers
      .filter(([, { edits }]) => isEditable(result) || !edits.length)
      .map(([finding, fix]) => toAction(result, finding, fix)),
  );
  return actions.filter((action) => action !== undefined);
}

function fixAll(result: Result): vscode.CodeAction[] {
  const edits = isEditable(result) && !result.problem ? safeEdits(shownFindings(result)) : [];
  return edits.length
    ? [
        Object.assign(new vscode.CodeAction('Apply First Read’s safe fixes', FIX_ALL), {
          edit: toWorkspaceEdit(result.document, edits),
        }),
      ]
    : [];
}

export function registerCodeActions(services: Services): void {
  const { context, analyses } = services;
  async function provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    { only }: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> {
    const { version } = document;
    const result =
      pageLanguage(document) && analyses.isInWorkspace(document) ? await analyses.settled(document) : undefined;
    if (result?.version !== version) return [];
    const actions = only?.contains(FIX_ALL) ? fixAll(result) : await quickFixes(result, range);
    return document.version === version ? actions : [];
  }
  context.subscriptions.push(
    vscode.languages.registerCodeActionsProvider(
      PAGE_SELECTOR,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix, FIX_ALL] },
    ),
  );
  command(services, 'select', async (uri: vscode.Uri, range: Range) => {
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.window.showTextDocument(document, {
      selection: toRange(document, range),
      viewColumn: editorsOf(document)[0]?.viewColumn,
    });
  });
}
