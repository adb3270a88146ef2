export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median time of each task. They take turns, so that a busy moment hits them alike; the first round is a warm-up. */
export async function timeInTurns(rounds, ...tasks) {
  const times = tasks.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [i, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      if (round) times[i].push(performance.now() - start);
    }
  }
  return times.map(median);
}

export function report(name, value, [relation, target], detail = '') {
  const isMet = relation === '≤' ? value <= target : value >= target;
  console.log(
    `${name.padEnd(52)} ${value.toFixed(2).padStart(8)}  ${`${relation} ${target}`.padEnd(7)} ${isMet ? 'met   ' : 'MISSED'} ${detail}`,
  );
}

export const ms = (...times) => `(${times.map((time) => time.toFixed(0)).join(' and ')} ms)`;
