import { afterAll } from 'vitest';
import { removeScratchFolders } from './programs.mjs';

afterAll(removeScratchFolders);
