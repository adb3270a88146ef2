import type { ReaderFacts } from '../../core/readers/reader';
import { listWords } from '../../core/text';
import type { Gate } from '../../core/view/gate';
import { FetchProblem } from './failures';
import type { Answer } from './http';

const LOGIN_PATH = /\/(?:log-?in|sign-?in|sign_in|sso|oauth2?|auth|wp-login\.php)(?:[/?.]|$)/i;
const PROXY_LOGIN = 407;
const TOO_MANY_REQUESTS = 429;

export const leadsToLogin = (asked: URL, url: URL): boolean =>
  LOGIN_PATH.test(url.pathname) && !LOGIN_PATH.test(asked.pathname);

export const loginRedirect = (url: URL): FetchProblem =>
  new FetchProblem(
    `The page is behind a login: it redirects to ${url.origin}${url.pathname}. The agent has no account, so it gets none of the text.`,
  );

function isLoginWall({ isOk, status }: Answer, gate: Gate | undefined, asked: URL, url: URL): boolean {
  if (status === 401) return true;
  if (!gate?.asksForPassword) return false;
  const isElsewhere = url.pathname.replace(/\/$/, '') !== asked.pathname.replace(/\/$/, '');
  // A public page may have a box to sign in, too.
  return !isOk || (gate.isTitledLogin && !LOGIN_PATH.test(asked.pathname)) || (isElsewhere && gate.isSparse);
}

function whyNotThePage(
  answer: Answer,
  gate: Gate | undefined,
  asked: URL,
  url: URL,
  reader: ReaderFacts,
): FetchProblem | undefined {
  const { isOk, status } = answer;
  if (status === PROXY_LOGIN)
    return new FetchProblem('The proxy wants a name and a password, or other ones (HTTP 407).');
  if (answer.header('cf-mitigated') === 'challenge' || (gate?.namesChallenge && (!isOk || gate.isSparse))) {
    const bots = listWords([...reader.access.fetchers]) || 'it';
    return new FetchProblem(
      `The server answered with a bot challenge (HTTP ${status}). The agent cannot solve one; let ${bots} through at your CDN or firewall.`,
    );
  }
  if (leadsToLogin(asked, url) && (!isOk || !gate || gate.isSparse || gate.isTitledLogin)) return loginRedirect(url);
  if (isLoginWall(answer, gate, asked, url))
    return new FetchProblem(
      'The page is behind a login. The agent has no account and sends no cookies, so it gets none of the text.',
    );
  if (status === 403 || status === TOO_MANY_REQUESTS)
    return new FetchProblem(
      `The server refused the request (HTTP ${status}). It may turn away bots, the agent among them.`,
    );
  return isOk ? undefined : new FetchProblem(`The server answered with HTTP ${status}, not with the page.`);
}

/** Throws if an answer is a gate or an error. `url` is where the redirects from `asked` have led. */
export function checkAnswer(answer: Answer, gate: Gate | undefined, asked: URL, url: URL, reader: ReaderFacts): void {
  const problem = whyNotThePage(answer, gate, asked, url, reader);
  if (!problem) return;
  problem.isThrottled = answer.status === TOO_MANY_REQUESTS;
  problem.answer =
    answer.isOk || answer.status === PROXY_LOGIN
      ? undefined
      : reader.access.errorText?.(asked.href, answer.status, answer.statusText);
  if (problem.answer) problem.message += ` ${reader.label} gets only “${problem.answer}”.`;
  throw problem;
}
