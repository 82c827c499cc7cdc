import { badRequest, jsonProblem, REQUEST_JSON } from "@threadline/domain";
import type { FastifyInstance } from "fastify";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Accepts only JSON. An empty body is fine, since many clients send the content type with every request. */
export function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>("application/json", { parseAs: "buffer" }, (_request, bytes, done) => {
    const problem = jsonProblem(bytes, REQUEST_JSON);
    if (problem) return done(badRequest(`The request body ${problem}.`));
    let body: unknown;
    try {
      if (bytes.length > 0) body = JSON.parse(utf8.decode(bytes));
    } catch (error) {
      return done(badRequest(`The request body is not valid JSON: ${(error as Error).message}`));
    }
    done(null, body);
  });
}
