// eslint-disable-next-line no-control-regex
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** A page's text must not move the cursor or recolour the terminal. */
const asText = (text: string): string => text.replace(UNSAFE, '\ufffd');

export const oneLine = (text: string): string => text.replace(/[\r\n]+/g, ' ');

export const print = (text: string): void => void process.stdout.write(`${asText(text)}\n`);

export const printJson = (value: unknown): void =>
  print(
    JSON.stringify(value, undefined, 2).replace(
      UNSAFE,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );

export const warn = (text: string): void => void process.stderr.write(`first-read: ${asText(oneLine(text))}\n`);

let lastShown = 0;

export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY || (done < total && Date.now() - lastShown < 100)) return;
  lastShown = Date.now();
  process.stderr.write(`\r\x1b[K${done < total ? `Reading page ${done} of ${total}` : ''}`);
}
