import type { PayloadReader } from "@threadline/application";
import { object, required } from "./json.ts";
import { readRest } from "./read-rest.ts";
import { readWebhook } from "./read-webhook.ts";
import { scrub, textsIn } from "./texts.ts";

export const payloadReader: PayloadReader = {
  read({ type, payload, seq }) {
    const name = type.slice(type.indexOf(".") + 1);
    const json = required(object(payload), "top-level object");
    return type.startsWith("rest.") ? readRest(name, json, seq) : readWebhook(name, json);
  },
  textsIn,
  scrub,
};
