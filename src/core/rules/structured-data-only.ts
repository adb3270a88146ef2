import { decodeHTML } from 'entities/decode';
import { structuredData } from '../content/body';
import type { Page } from '../page';
import { attribute, type PageElement, tagged } from '../parse/tree';
import { collapse, lettersOf, quote } from '../text';
import type { Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { asParagraph, fix, insertAfter, opening } from './shared/markup';
import { firstParagraph, lastParagraph } from './shared/places';

interface Fact {
  kind: 'price' | 'rating' | 'FAQ answer';
  key: string;
  /** One of these in the text is enough: a product's variants need not all be printed. */
  values: string[];
  asText: string;
}

type Json = Record<string, unknown>;

const objects = (value: unknown): Json[] =>
  [value].flat().filter((item): item is Json => typeof item === 'object' && item !== null);
const scalar = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number'
    ? collapse(decodeHTML(String(value).replace(/<[^<>]*>/g, ' ')))
    : '';

function factsIn(item: Json, depth: number): Fact[] {
  const facts: Fact[] = [];
  const offers = objects(item.offers ?? (/Offer/.test(scalar(item['@type'])) && !depth ? item : [])).flatMap(
    (offer) => [offer, ...objects(offer.priceSpecification)],
  );
  const priced = offers
    .flatMap((offer) => ['price', 'lowPrice', 'highPrice'].map((key) => ({ key, value: scalar(offer[key]), offer })))
    .filter(({ value }) => parseFloat(value) > 0);
  if (priced.length)
    facts.push({
      kind: 'price',
      key: priced[0].key,
      values: priced.map(({ value }) => value),
      asText: `${priced[0].value} ${scalar(priced[0].offer.priceCurrency)}`.trim(),
    });
  for (const rating of objects(item.aggregateRating ?? (depth ? [] : item.reviewRating))) {
    const value = scalar(rating.ratingValue);
    if (parseFloat(value) > 0)
      facts.push({
        kind: 'rating',
        key: 'ratingValue',
        values: [value],
        asText: `${value}/${scalar(rating.bestRating) || 5}`,
      });
  }
  for (const answer of objects(item.acceptedAnswer)) {
    if (scalar(answer.text))
      facts.push({
        kind: 'FAQ answer',
        key: 'acceptedAnswer',
        values: [scalar(answer.text)],
        asText: `${scalar(item.name)} ${scalar(answer.text)}`.trim(),
      });
  }
  const inner =
    depth > 8
      ? []
      : ['@graph', 'mainEntity', 'itemReviewed', 'hasVariant'].flatMap((key) =>
          objects(item[key]).flatMap((child) => factsIn(child, key === '@graph' ? depth : depth + 1)),
        );
  return [...facts, ...inner];
}

/** Every value that the numbers in a text may have, whichever mark they use for decimals. */
function numbersIn(text: string): number[] {
  return [...text.matchAll(/\d+(?:[.,'’ ]\d+){0,4}/g)].flatMap(([written]) => {
    const digits = written.replace(/\D/g, '');
    const decimals = /[., ](\d+)$/.exec(written)?.[1].length ?? 0;
    return [
      Number(digits) / 10 ** decimals,
      ...(decimals === 3 || !decimals ? [Number(digits)] : []),
      ...written.split(' ').map((part) => Number(part.replace(',', '.'))),
    ];
  });
}

function isInText({ kind, values }: Fact, text: string): boolean {
  if (kind === 'FAQ answer') {
    const letters = lettersOf(text);
    const words = values[0].split(' ').map(lettersOf).filter(Boolean);
    const runs = words.slice(0, Math.max(1, words.length - 2)).map((_, i) => words.slice(i, i + 3).join(''));
    return runs.filter((run) => letters.includes(run)).length * 2 >= runs.length;
  }
  const numbers = numbersIn(text);
  const tolerance = kind === 'rating' ? 0.051 : 0.001;
  return values.some((value) =>
    numbersIn(value)
      .slice(0, 2)
      .some((wanted) => numbers.some((number) => Math.abs(number - wanted) < tolerance)),
  );
}

function parsed(script: PageElement): Json[] {
  try {
    return objects(JSON.parse(script.children[0]?.type === 'text' ? script.children[0].value : ''));
  } catch {
    return [];
  }
}

function placeOf(page: Page, script: PageElement, { key, kind, values }: Fact): Range {
  const written = page.map.textAt(script);
  const words = kind === 'FAQ answer' ? values[0].slice(0, 30) : undefined;
  const at = words ? written.indexOf(words) : -1;
  const match = at >= 0 ? { index: at, 0: words! } : new RegExp(`"${key}"\\s*:\\s*("[^"]*"|[\\d.]+)?`).exec(written);
  return match
    ? { start: script.start + match.index, end: script.start + match.index + match[0].length }
    : opening(page, script);
}

const OFFER =
  '<script type="application/ld+json">{"@type": "Product", "offers": {"price": "6.50", "priceCurrency": "EUR"}}</script>';

export const structuredDataOnly: Rule = {
  id: 'structured-data-only',
  severity: 'warning',
  advice: 'Print the facts that only JSON-LD holds',
  reason: 'Scripts never reach the agent, and JSON-LD is a script.',
  firesOn: 'A price, a rating or an FAQ answer in JSON-LD that the text lacks.',
  silentOn: 'The same value in another format: `49.00`, `$49`, `49,00 €`.',
  fixes: 'Insert it as text.',
  bad: inContent(OFFER),
  good: inContent(`${OFFER}\n<p>A loaf costs 6,50 €.</p>`),
  check(page) {
    const facts = structuredData(page.tree).flatMap((script) =>
      parsed(script)
        .flatMap((item) => factsIn(item, 0))
        .map((fact) => ({ fact, script })),
    );
    if (!facts.length || page.hasUnknownText) return [];
    const text = [
      ...page.content.blocks.flatMap(({ text, texts }) => [text, texts.map(({ value }) => value.trim()).join(' ')]),
      ...tagged(page.tree, 'img').map((image) => attribute(image, 'alt')),
    ].join('\n');
    return facts
      .filter(
        ({ fact }, i) => !isInText(fact, text) && facts.findIndex((other) => other.fact.asText === fact.asText) === i,
      )
      .map(({ fact, script }) => {
        const after = fact.kind === 'FAQ answer' ? lastParagraph(page) : firstParagraph(page);
        return {
          at: placeOf(page, script, fact),
          message: `The ${fact.kind} ${quote(fact.kind === 'FAQ answer' ? fact.values[0] : fact.asText)} is only in JSON-LD, which the agent never gets. Put it in the text too.`,
          fixes: [
            after && fix(`Insert the ${fact.kind} as text`, insertAfter(page, after, asParagraph(page, fact.asText))),
          ],
        };
      });
  },
};
