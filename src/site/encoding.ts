export interface Decoded {
  /** With its BOM, if it has one, so that offsets count as the file does. */
  text: string;
  encoding: string;
}

function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no BOM, markup in UTF-16 still shows as ASCII with a zero in every other byte.
  const sample = bytes.subarray(0, 200);
  const zeros = (parity: number): number => sample.filter((byte, i) => i % 2 === parity && byte === 0).length;
  if (zeros(1) * 4 > sample.length && !zeros(0)) return 'utf-16le';
  return zeros(0) * 4 > sample.length && !zeros(1) ? 'utf-16be' : undefined;
}

function strictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8', ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/**
 * A BOM decides, then the server's charset. A file that is valid UTF-8 is taken as that, as an editor takes it;
 * otherwise its declared charset counts, and last of all windows-1252.
 */
export async function decode(bytes: Uint8Array, serverCharset?: string): Promise<Decoded> {
  const hasUtf8Bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const unicode =
    utf16Of(bytes) ?? (hasUtf8Bom || !serverCharset || /^utf-?8$/i.test(serverCharset) ? 'utf-8' : undefined);
  const text = unicode && strictly(bytes, unicode);
  if (unicode && text !== undefined) return { text, encoding: unicode };
  const [{ default: sniff }, { default: iconv }] = await Promise.all([
    import('html-encoding-sniffer'),
    import('iconv-lite'),
  ]);
  const inXml = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(new TextDecoder().decode(bytes.subarray(0, 200)))?.[1];
  const encoding = sniff(bytes, {
    transportLayerEncodingLabel: serverCharset ?? inXml,
    defaultEncoding: 'windows-1252',
  });
  const decoded = iconv.encodingExists(encoding)
    ? iconv.decode(Buffer.from(bytes), encoding, { stripBOM: false })
    : strictly(bytes, encoding);
  return { text: decoded ?? new TextDecoder().decode(bytes), encoding };
}

export async function encode({ text, encoding }: Decoded): Promise<Uint8Array> {
  const { default: iconv } = await import('iconv-lite');
  return iconv.encode(text, encoding, { addBOM: false });
}
