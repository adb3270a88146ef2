const NETWORK_CAUSES: Readonly<Record<string, string | undefined>> = {
  ECONNREFUSED: 'Nothing answers at this address. Is the server running?',
  ENOTFOUND: 'The host’s name cannot be found.',
  EPROTO: 'The server does not speak https at this address. Try http.',
  ERR_SSL_WRONG_VERSION_NUMBER: 'The server does not speak https at this address. Try http.',
};

/** A failure with its explanation for the author. */
export class FetchProblem extends Error {
  /** What the reader gives its model in place of the page, where that is known. */
  answer?: string;
  /** The server asks for fewer requests. */
  isThrottled = false;
}

export function networkProblem(error: unknown): FetchProblem {
  const { code = '', message } = error as NodeJS.ErrnoException;
  const isCertificate = /CERT|SIGNATURE/.test(code);
  const why =
    NETWORK_CAUSES[code] ??
    `${isCertificate ? 'The server’s certificate is not trusted' : 'The request failed'}: ${message.trim() || code}.`;
  return new FetchProblem(why, { cause: error });
}

/** Only the proxy is looked up and connected to, so a failure of either step is its own. */
export function proxyProblem({ syscall, code }: NodeJS.ErrnoException, proxy: URL): FetchProblem | undefined {
  const isUnreached = syscall === 'connect' || syscall === 'getaddrinfo' || code === 'ECONNREFUSED';
  return isUnreached ? new FetchProblem(`The proxy at ${proxy.host} cannot be reached (${code}).`) : undefined;
}
