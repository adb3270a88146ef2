import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads one of our bundles into a webview, under a policy that allows nothing else. */
export function loadBundle(
  { webview }: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  name: 'preview' | 'report',
): void {
  const folder = vscode.Uri.joinPath(extensionUri, 'dist');
  const [script, style] = ['js', 'css'].map((extension) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`)).toString(),
  );
  const nonce = randomUUID();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${style}">
<title>First Read</title>
</head>
<body><script nonce="${nonce}" src="${script}"></script></body>
</html>`;
}
