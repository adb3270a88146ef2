import type { ReaderName } from '../types';
import { chatgptSearch } from './chatgpt-search';
import { deepResearch } from './deep-research';
import type { Profile } from './profile';

export const PROFILES: Readonly<Record<ReaderName, Profile>> = {
  'deep-research': deepResearch,
  'chatgpt-search': chatgptSearch,
};

export const READER_NAMES = Object.keys(PROFILES) as ReaderName[];
