import type { ReaderName } from '../types';
import { chatgptSearch } from './openai/chatgpt-search';
import { deepResearch } from './openai/deep-research';
import type { Reader } from './reader';

export const READERS: Readonly<Record<ReaderName, Reader>> = {
  'deep-research': deepResearch,
  'chatgpt-search': chatgptSearch,
};
