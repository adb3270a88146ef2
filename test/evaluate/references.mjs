import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';

const textOf = (path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path)).toString();

const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** `NAME.json.gz`: a page, the published reader's lines for it, and for an article its labelled body. */
function readPages(folder) {
  return namesIn(folder)
    .filter((name) => name.endsWith('.json.gz'))
    .map((name) => ({ name: basename(name, '.json.gz'), ...JSON.parse(textOf(join(folder, name))) }));
}

/** WCXB's layout: `html/ID.html.gz` beside `ground-truth/ID.json`. */
function labelledPages(folder) {
  return namesIn(join(folder, 'ground-truth')).map((file) => {
    const name = basename(file, '.json');
    const label = JSON.parse(textOf(join(folder, 'ground-truth', file)));
    return {
      name,
      url: label.url || undefined,
      html: textOf(join(folder, 'html', `${name}.html.gz`)),
      kind: label._internal.page_type.primary,
      mainContent: label.ground_truth.main_content ?? '',
    };
  });
}

function numberedLines(recording) {
  return [...recording.matchAll(/^L\d+: ?(.*)/gm)].map(([, line]) => line);
}

/** `agent/NAME.txt`: one window of a page, as the agent browser gave it. */
function recordedWindows(folder) {
  return namesIn(join(folder, 'agent')).flatMap((name) => {
    const recording = textOf(join(folder, 'agent', name));
    const header = /viewing lines \[(\d+) - (\d+)\] of (\d+)/.exec(recording);
    if (!header || recording.startsWith('Find results')) return [];
    const [firstLine, lastLine, pageEnd] = header.slice(1).map(Number);
    return { name, firstLine, lastLine, pageEnd, lines: numberedLines(recording) };
  });
}

/** `search/NAME.txt` beside `search/NAME.html`. The address is the first one in the recording. */
function recordedSearches(folder) {
  return namesIn(join(folder, 'search'))
    .filter((name) => name.endsWith('.html'))
    .map((name) => {
      const recording = textOf(join(folder, 'search', name.replace(/html$/, 'txt')));
      const numbered = numberedLines(recording);
      return {
        name,
        html: textOf(join(folder, 'search', name)),
        url: /https?:\/\/[^\s)"]+/.exec(recording)?.[0],
        lines: numbered.length ? numbered : recording.split('\n'),
      };
    });
}

/** All the reference material in some folders, and in the folders directly under them. */
export function referencesIn(given) {
  const folders = given.flatMap((folder) => [
    folder,
    ...readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name)),
  ]);
  return {
    read: folders.flatMap(readPages),
    labelled: folders.flatMap(labelledPages),
    windows: folders.flatMap(recordedWindows),
    searches: folders.flatMap(recordedSearches),
  };
}
