import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";

/** A real SMTP server in a process of its own. It offers STARTTLS, and tells of each mail's recipient. */
export async function startMailServer() {
  const child = fork(join(import.meta.dirname, "smtp-process.ts"));
  const [port] = await once(child, "message");
  return {
    onMail: (listener: (address: string) => void) =>
      child.on("message", (addresses: string[]) => addresses.forEach(listener)),
    stop: () => child.disconnect(),
    settings: {
      THREADLINE_SMTP_URL: `smtp://127.0.0.1:${port}`,
      THREADLINE_MAIL_FROM: "Acme <comments@acme.example>",
      THREADLINE_PUBLIC_URL: "https://comments.acme.example",
      THREADLINE_MAIL_REPLY_ADDRESS: "reply@in.acme.example",
      THREADLINE_MAIL_INBOUND_TOKEN: randomUUID(),
      THREADLINE_MAIL_PER_DAY: "1000000",
    },
  };
}

export type MailServer = Awaited<ReturnType<typeof startMailServer>>;
