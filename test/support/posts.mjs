const SUBJECTS = ['The starter', 'A rye loaf', 'The oven', 'This dough', 'A wet cloth', 'The crust', 'Coarse flour'];
const CLAIMS = [
  "doesn't like a cold draught",
  'needs twelve hours of rest',
  'keeps its heat for a long time',
  'rises slowly in winter',
  'takes up more water than wheat',
];

export const sentence = (n) => `${SUBJECTS[n % 7]} ${CLAIMS[n % 5]}, as batch ${n} showed us.`;

export const paragraph = (n) => [0, 1, 2].map((i) => sentence(n * 3 + i)).join(' ');

/** Markdown of the kinds that a post holds, long enough to pass the first read. */
export function postBody(sections, from = 0) {
  return Array.from({ length: sections }, (_, k) => {
    const i = from + k;
    const extra = [
      `- Weigh **${i}00 grams** of flour\n- Add [salt](https://salt.example/${i})\n- Mix well`,
      `\`\`\`sh\nbake --minutes ${i}\necho done\n\`\`\``,
      `> ${sentence(i + 500)}`,
      `| Flour | Water |\n| --- | --- |\n| Rye | ${i}0 |`,
    ][i % 4];
    return `${paragraph(i)}\n\n## Step ${i} of the bake\n\n${paragraph(i + 100)}\n\n${extra}\n`;
  }).join('\n');
}
