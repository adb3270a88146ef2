export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

const wordsOf = (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

const harmonicMean = (a, b) => (a + b ? (2 * a * b) / (a + b) : 0);

/** How many items two lists share, counting repeats. */
function overlap(found, wanted) {
  const unmatched = new Map();
  for (const item of wanted) unmatched.set(item, (unmatched.get(item) ?? 0) + 1);
  let shared = 0;
  for (const item of found) {
    if (!unmatched.get(item)) continue;
    unmatched.set(item, unmatched.get(item) - 1);
    shared++;
  }
  return { precision: shared / (found.length || 1), recall: shared / (wanted.length || 1) };
}

function runsOfFour(text) {
  const words = wordsOf(text);
  if (words.length < 4) return words.length ? [words.join(' ')] : [];
  return words.slice(3).map((_, i) => words.slice(i, i + 4).join(' '));
}

/** The article benchmark's measure: runs of four words, with precision and recall averaged over the pages first. */
export function articleF1(pairs) {
  const scores = pairs.map(({ found, wanted }) => overlap(runsOfFour(found), runsOfFour(wanted)));
  return harmonicMean(mean(scores.map(({ precision }) => precision)), mean(scores.map(({ recall }) => recall)));
}

/** WCXB's measure: each page's F1 over its bag of words, averaged. */
export function wordF1(pairs) {
  const scores = pairs.map(({ found, wanted }) => {
    const [foundWords, wantedWords] = [found, wanted].map((text) => wordsOf(text.toLowerCase()));
    if (!wantedWords.length) return foundWords.length ? 0 : 1;
    const { precision, recall } = overlap(foundWords, wantedWords);
    return harmonicMean(precision, recall);
  });
  return mean(scores);
}
