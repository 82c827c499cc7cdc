import type { PayloadReader } from "@threadline/application";
import { object, required } from "./json.ts";
import { readWebhook } from "./read-webhook.ts";
import { scrub, textsIn } from "./texts.ts";

export const payloadReader: PayloadReader = {
  read: ({ type, payload }) =>
    readWebhook(type.slice("webhook.".length), required(object(payload), "top-level object")),
  textsIn,
  scrub,
};
