import type { AddressInfo } from "node:net";
import { SMTPServer } from "smtp-server";

const REPORT_MS = 10;

const recipients: string[] = [];

const server = new SMTPServer({
  authOptional: true,
  logger: false,
  disableReverseLookup: true,
  onData(stream, { envelope }, done) {
    stream.resume().on("end", () => {
      recipients.push(...envelope.rcptTo.map(({ address }) => address));
      done();
    });
  },
});
server.listen(0, "127.0.0.1", () => process.send?.((server.server.address() as AddressInfo).port));
setInterval(() => recipients.length > 0 && process.send?.(recipients.splice(0)), REPORT_MS);
process.on("disconnect", () => process.exit());
