import type { TypeBoxTypeProvider } from "@fastify/type-provider-typebox";
import { type TSchema, Type } from "@sinclair/typebox";
import { ErrorBody } from "@threadline/contracts";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  preValidationHookHandler,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import { serializerOf } from "../operations/serializer.ts";
import { parseQuery } from "./query-string.ts";
import { convertAndValidate } from "./validator-compilers.ts";

/** A Fastify instance whose handlers take their types from their routes' schemas. */
export type TypedApp = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  TypeBoxTypeProvider
>;

/** Makes the routes added after this follow their schemas in our way, however the host has set up its own. */
export function useRouteSchemas(app: FastifyInstance): TypedApp {
  app.setValidatorCompiler(convertAndValidate);
  app.setSerializerCompiler<TSchema>(({ schema }) => serializerOf(schema));
  // Fastify prefers a host's reply serializer to any schema, and only clearing it here restores the schemas.
  app.setReplySerializer(null as never);
  app.addHook("onRoute", (route) => {
    route.schema = { ...route.schema, response: { ...(route.schema?.response as object), default: ErrorBody } };
    if (route.schema.querystring) route.preValidation = [readQuery, route.preValidation ?? []].flat();
  });
  return app.withTypeProvider<TypeBoxTypeProvider>();
}

const readQuery: preValidationHookHandler = (request, _reply, done) => {
  request.query = parseQuery(request.url);
  done();
};

/** The schema of an answer that is already text or a stream, and so is sent as it is. */
export function RawAnswer(description: string, ...mediaTypes: string[]): TSchema {
  const content = Object.fromEntries(
    mediaTypes.map((type) => [type, { schema: type === "application/json" ? Type.Unknown() : Type.String() }]),
  );
  return Type.Unknown({ description, content });
}
