import { type Answer, ask, type Claims, type Exchange, type Json, type Request } from "../exchange.ts";
import type { ReleasedServer } from "./release.ts";

export type Recorder = ReturnType<typeof recorderOn>;

export function recorderOn(server: ReleasedServer) {
  const exchanges: Exchange[] = [];

  async function record(request: Request): Promise<Answer> {
    const answer = await ask(server.url, request);
    if (answer.status === 400 || answer.status >= 500) throw new Error(JSON.stringify({ request, answer }));
    exchanges.push({ request, answer });
    return answer;
  }

  function as(claims: Claims) {
    const read = async (operation: string, input = {}): Promise<Json> =>
      (await record(server.requestFor(claims, operation, input))).body;

    /** A first page, and the one that its cursor leads to. */
    async function readTwoPages(operation: string, input: Json, via = "nextCursor") {
      const cursor = (await read(operation, input))[via];
      if (!cursor) throw new Error(`${operation} gave no ${via} for ${JSON.stringify(input)}.`);
      const { from: _from, around: _around, ...filters } = input;
      await read(operation, { ...filters, cursor });
    }

    const get = (operation: string, path: string, rest = {}) =>
      record({ operation, claims, method: "GET", path, ...rest });

    return { read, readTwoPages, get };
  }

  return { exchanges, as };
}
