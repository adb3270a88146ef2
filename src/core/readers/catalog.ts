import type { ReaderName } from '../types';
import { CHATGPT_SEARCH, DEEP_RESEARCH } from './openai/facts';
import type { Bot, ReaderFacts } from './reader';

export { SEARCH_CARDS } from './openai/facts';

const FACTS: Readonly<Record<ReaderName, ReaderFacts>> = {
  'deep-research': DEEP_RESEARCH,
  'chatgpt-search': CHATGPT_SEARCH,
};

export const DEFAULT_READER = DEEP_RESEARCH;

export const READER_FACTS: readonly ReaderFacts[] = Object.values(FACTS);

export const READER_NAMES = READER_FACTS.map(({ name }) => name);

export const factsOf = (name: ReaderName | undefined): ReaderFacts => (name ? FACTS[name] : DEFAULT_READER);

export const BOTS: readonly Bot[] = [...new Set(READER_FACTS.flatMap(({ access }) => access.bots))];

/** The bots that a page must let in, if it is to be found and read. */
export const SEARCH_BOTS = BOTS.filter(({ ifBlocked }) => ifBlocked);
