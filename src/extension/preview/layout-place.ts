import * as vscode from 'vscode';
import type { Range } from '../../core/types';
import { Templates } from '../../site/theme/templates';
import type { Runner } from '../../worker/runner';
import { pointAt, toRange } from '../editor';
import type { Result } from '../services';

/** Where a part of the layout is mended: in the template that wrote it, or else it is shown in the built page. */
export async function layoutPlace(
  runner: Runner,
  { place, context, job }: Result,
  range: Range,
): Promise<vscode.Location | undefined> {
  const { layout } = job.options;
  if (!place || !context || !layout) return undefined;
  const templates = await Templates.of(place.project.cache, context.site);
  for (const start of await runner.run('layoutTagsAround', [job, range.start])) {
    const template = templates.trace(layout.html, start)?.template;
    if (template) return new vscode.Location(place.uriOf(template.path), pointAt(template.line, 1));
  }
  const [words] = layout.html
    .slice(range.start, range.end)
    .trim()
    .split(/[<\r\n]/, 1);
  const holder = templates.traceWords(words.trim());
  if (holder) return new vscode.Location(place.uriOf(holder.path), pointAt(holder.line, 1));
  const built = await vscode.workspace.openTextDocument(place.uriOf(layout.path));
  return new vscode.Location(built.uri, toRange(built, range));
}
