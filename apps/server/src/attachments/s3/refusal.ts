import type { IncomingMessage } from "node:http";

const LONGEST_ANSWER = 16 * 1024;

const ADVICE = new Map([
  ["NoSuchBucket", "Create the bucket, or check THREADLINE_S3_URL."],
  ["PermanentRedirect", "Give THREADLINE_S3_URL the address of the bucket's region."],
  ["AuthorizationHeaderMalformed", "Check THREADLINE_S3_REGION."],
  ["InvalidAccessKeyId", "Check THREADLINE_S3_ACCESS_KEY_ID."],
  ["SignatureDoesNotMatch", "Check THREADLINE_S3_ACCESS_KEY_ID and THREADLINE_S3_SECRET_ACCESS_KEY."],
  ["ExpiredToken", "Renew THREADLINE_S3_SESSION_TOKEN."],
  ["AccessDenied", "The key must be allowed to get, put and delete objects, and to list the bucket."],
  ["RequestTimeTooSkewed", "Check this machine's clock."],
]);

export class Refusal extends Error {
  readonly code: string;
  readonly mayPass: boolean;

  constructor(method: string, status: number, code: string) {
    super(`S3 answered ${method} with ${status} ${code || "and no error code"}. ${ADVICE.get(code) ?? ""}`.trimEnd());
    this.code = code;
    this.mayPass = status >= 500 || status === 429 || code === "RequestTimeout";
  }
}

/** Keeps only the code, because the rest of the answer can quote the key's id, the signature and the session token. */
export async function refusalIn(method: string, response: IncomingMessage): Promise<Refusal> {
  let text = "";
  for await (const chunk of response) {
    text += chunk;
    if (text.length > LONGEST_ANSWER) break;
  }
  return new Refusal(method, response.statusCode as number, /<Code>([\w.]{1,64})<\/Code>/.exec(text)?.[1] ?? "");
}
