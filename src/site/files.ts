import { isInside, join, relative } from './paths';

export interface FileInfo {
  isFolder: boolean;
  size: number;
  modified: number;
}

export interface FolderEntry {
  name: string;
  kind: 'file' | 'folder' | 'link';
}

export function entryKind(isLink: boolean, isFolder: boolean): FolderEntry['kind'] {
  if (isLink) return 'link';
  return isFolder ? 'folder' : 'file';
}

/** File access, passed in so that the same code serves the disk and an editor's virtual workspaces. */
export interface Files {
  read(path: string): Promise<Uint8Array>;
  /** Follows links. Rejects when there is no such file. */
  stat(path: string): Promise<FileInfo>;
  list(folder: string): Promise<FolderEntry[]>;
  realPath(path: string): Promise<string>;
}

/** The same files, but with one folder's contents in the place of another's. */
export function withFolderAt(files: Files, folder: string, place: string): Files {
  const real = (path: string): string => (isInside(place, path) ? join(folder, relative(place, path)) : path);
  return {
    read: (path) => files.read(real(path)),
    stat: (path) => files.stat(real(path)),
    list: (path) => files.list(real(path)),
    realPath: (path) => files.realPath(real(path)),
  };
}

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  FileNotFound: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  NoPermissions: 'permission is denied',
  ELOOP: 'it is a loop of symbolic links',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
};

export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return CAUSES[code ?? ''] ?? message;
}
