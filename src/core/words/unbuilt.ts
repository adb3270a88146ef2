import { listWords } from '../text';

/** Says which edits to the front matter the read does not show. */
export const describeUnbuilt = (keys: string[]): string =>
  `If the page prints ${listWords(keys.map((key) => `“${key}”`))} from the front matter, your edit there shows after the next build.`;
