import { type Input, type Operation, type OperationName, type Output, operations } from "@threadline/contracts";
import { PermissionPolicy } from "@threadline/domain";
import { sendForText } from "../../load/http.ts";
import { tokenFor } from "../../servers/threadline.ts";
import { http, type Transport } from "./transports.ts";

export const CALLER = "user-0";
export const BACKEND = "backend";

/** Calls an operation over HTTP, untimed. */
export type Call = <Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  subject?: string,
) => Promise<Output<Name>>;

export interface Client {
  call: Call;
  time(transport: Transport, name: OperationName, input: object, subject?: string): Promise<Timed>;
}

interface Timed {
  answer: unknown;
  /** From sending the request to the answer's last byte. */
  ms: number;
}

export function createClient(origin: string): Client {
  const tokens = new Map<string, string>();

  /** A member's token, unless the backend calls or the operation needs a stronger role. */
  async function bearerFor({ permission }: Operation, subject = CALLER): Promise<string> {
    const needed = subject === BACKEND ? "service" : PermissionPolicy.requirementOf(permission).role;
    const role = needed === "viewer" ? "member" : needed;
    const key = `${role} ${subject}`;
    if (!tokens.has(key)) tokens.set(key, await tokenFor(role === "service" ? BACKEND : subject, role));
    return `Bearer ${tokens.get(key)}`;
  }

  const time: Client["time"] = async (transport, name, input, subject) => {
    const request = transport.encode(operations[name], input);
    request.headers.authorization = await bearerFor(operations[name], subject);
    const start = performance.now();
    const text = await sendForText(origin, request);
    const ms = performance.now() - start;
    return { ms, answer: transport.decode(text) };
  };

  const call: Call = async (name, input, subject) => (await time(http, name, input, subject)).answer as never;
  return { call, time };
}
