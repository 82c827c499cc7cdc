import { createParser } from "eventsource-parser";
import { tokenFor } from "../support/server.ts";

// biome-ignore lint/suspicious/noExplicitAny: a recording holds any answer
export type Json = any;

export type Claims = { workspace: string; sub: string } & Record<string, unknown>;

/** Spelled out as HTTP, so that it does not follow a change to the operation table. */
export interface Request {
  /** A name in the operation table, or `streamChanges`, `exportWorkspace` or `exportMember`. */
  operation: string;
  claims: Claims;
  method: string;
  path: string;
  headers?: Record<string, string>;
  body?: Json;
  /** How many changes to read from a stream. */
  changes?: number;
}

export interface Answer {
  status: number;
  /** The `Change-Cursor` header. */
  changeCursor?: string;
  body?: Json;
}

export interface Exchange {
  request: Request;
  answer: Answer;
}

const ANSWER_MS = 10_000;

export async function ask(url: string, request: Request): Promise<Answer> {
  const response = await send(url, request);
  const changeCursor = response.headers.get("change-cursor") ?? undefined;
  return { status: response.status, changeCursor, body: await bodyOf(response, request) };
}

export async function send(url: string, { claims, method, path, headers, body }: Omit<Request, "operation">) {
  return fetch(url + path, {
    method,
    headers: { authorization: `Bearer ${await tokenFor(claims)}`, "content-type": "application/json", ...headers },
    body: typeof body === "object" ? JSON.stringify(body) : body,
    signal: AbortSignal.timeout(ANSWER_MS),
  });
}

export function parseLines(text: string): Json[] {
  const lines = text.trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

async function bodyOf(response: Response, request: Request) {
  const type = response.headers.get("content-type") ?? "";
  if (type.startsWith("text/event-stream")) return readEvents(response, request.changes ?? 0);
  if (type.startsWith("application/x-ndjson")) return summarizeExport(await response.text());
  return response.status === 204 ? undefined : response.json();
}

async function readEvents(response: Response, changes: number) {
  const events: Json[] = [];
  const parser = createParser({
    onEvent({ id, event, data }) {
      if (event !== "heartbeat") events.push({ id, event, data: JSON.parse(data) });
    },
  });
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(text);
    // One more than the changes, because the first event is `ready`.
    if (events.length > changes || events.some(({ event }) => event === "reset")) break;
  }
  return { events };
}

/** An export's lines have no fixed order or layout. The test judges them by importing them. */
function summarizeExport(text: string) {
  const [{ exportedAt: _, ...header }, ...records] = parseLines(text);
  const commentIds = records.filter(({ type }) => type === "comment").map(({ id }) => id);
  return { header, commentIds: commentIds.sort() };
}
