import { buffer } from 'node:stream/consumers';
import { pageKey } from '../core/address';
import { parseRecording } from '../core/readers/recording';
import { errorMessage } from '../core/text';
import type { AnalyzeOptions } from '../core/types';
import { describeRecorded } from '../core/words/recorded';
import { disk } from '../site/disk';
import { decode } from '../site/encoding';
import { readImport } from '../site/query-file';
import type { Pool } from '../worker/pool';
import type { Job } from '../worker/tasks';
import { EXIT, oneOf, PAGE_FLAGS, parseArguments, UsageError } from './arguments';
import { checkedUrl, load } from './read';
import { oneLine, print, printJson } from './terminal';

interface Outcome {
  isSame: boolean;
  json: object;
  text: string;
}

async function againstSnippet(pool: Pool, { text, options }: Job, bytes: Uint8Array): Promise<Outcome | undefined> {
  const { url = '' } = options;
  const { snippets = [] } = await pool.run('importQueries', [bytes, url]);
  const recordedSnippet = snippets.find((found) => pageKey(found.url) === pageKey(url))?.snippet;
  const withRecording: AnalyzeOptions = { ...options, recordedSnippet };
  const { snippet, recordedSnippet: recorded } = await pool.run('analysis', [{ text, options: withRecording }]);
  return (
    recorded && {
      isSame: recorded.status === 'unchanged',
      json: { snippet, recordedSnippet: recorded },
      text: [`Recorded: ${recorded.text}`, `Ours:     ${snippet.text}`, describeRecorded(recorded)]
        .map(oneLine)
        .join('\n'),
    }
  );
}

async function againstFile(pool: Pool, job: Job, bytes: Uint8Array, isReaderGiven: boolean): Promise<Outcome> {
  const recording = parseRecording(decode(bytes).text);
  const snippet = await againstSnippet(pool, job, bytes);
  if (snippet) return snippet;
  if (!recording)
    throw new Error(
      `It has no numbered lines, and no snippet of ${job.options.url}. If the page has another address, give --url.`,
    );
  if (isReaderGiven && job.options.reader) recording.readers = [job.options.reader];
  const compared = await pool.run('againstRecording', [job, recording]);
  const legend = compared.diff.length ? ['- only in the recording', '+ only in our read', ''] : [];
  return {
    isSame: compared.isIdentical,
    json: compared,
    text: [...legend, ...compared.diff, compared.summary].join('\n'),
  };
}

export async function compare(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('compare', argv, [...PAGE_FLAGS, 'url', 'format']);
  const format = oneOf('format', args.values.format, ['text', 'json']);
  const [page, file = '-'] = args.positionals;
  if (!page || args.positionals.length > 2)
    throw new UsageError('compare takes one file or address, and one recording.');
  const url = checkedUrl(args);
  const naming =
    (name: string) =>
    (error: unknown): never => {
      throw error instanceof UsageError ? error : new Error(`${name}: ${errorMessage(error)}`);
    };
  const { job } = await load(pool, page, args).catch(naming(page));
  job.options.url = url ?? job.options.url;
  const name = file === '-' ? 'The recording' : file;
  const bytes = await (file === '-' ? buffer(process.stdin) : readImport(disk, file)).catch(naming(name));
  const outcome = await againstFile(pool, job, bytes, args.values.reader !== undefined).catch(naming(name));
  if (format === 'json') printJson(outcome.json);
  else print(outcome.text);
  return outcome.isSame ? EXIT.clean : EXIT.findings;
}
