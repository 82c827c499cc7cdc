import { type Input, type OperationName, type Output, operations } from "@threadline/contracts";
import { PermissionPolicy, type Role } from "@threadline/domain";
import { tokenFor } from "../../servers/threadline.ts";
import { WORKSPACE } from "../../workload/comments.ts";
import { http, type Transport } from "./transports.ts";

/** By default one member, with a stronger role if the operation needs it. */
export interface Caller {
  subject?: string;
  role?: Role;
  resources?: string[];
}

export type Call = <Name extends OperationName>(name: Name, input: Input<Name>, by?: Caller) => Promise<Output<Name>>;

export type Client = ReturnType<typeof createClient>;

export function createClient(origin: string, workspace = WORKSPACE) {
  // The server remembers a token, so each caller keeps theirs.
  const tokens = new Map<string, string>();

  async function tokenOf(name: OperationName, by: Caller): Promise<string> {
    const needed = PermissionPolicy.requirementOf(operations[name].permission).role;
    const { subject = "user-0", role = needed === "viewer" ? "member" : needed, resources } = by;
    const key = `${subject} ${role} ${resources}`;
    if (!tokens.has(key)) tokens.set(key, await tokenFor(subject, role, resources, workspace));
    return tokens.get(key) as string;
  }

  async function time(transport: Transport, name: OperationName, input: object, by: Caller = {}) {
    return transport.time({ origin, token: await tokenOf(name, by), name, input });
  }

  const call: Call = async (name, input, by) => (await time(http, name, input, by)).answer as never;
  return { call, time };
}
