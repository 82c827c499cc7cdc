import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

// In PostgreSQL's protocol these are Query and Execute.
const STATEMENTS = ["Q", "E"].map((letter) => letter.charCodeAt(0));

/** Stands in front of PostgreSQL, on a connection without TLS, and counts the statements that pass. */
export async function countStatements(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  let count = 0;

  const server = createServer({ noDelay: true }, (client) => {
    const database = connect(target);
    client.pipe(database).pipe(client);
    client.on("error", () => database.destroy());
    database.on("error", () => client.destroy());
    // The first message has no type, so it is given one.
    let unread = Buffer.from([0]);
    client.on("data", (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      while (unread.length >= 5 && unread.length > unread.readInt32BE(1)) {
        if (STATEMENTS.includes(unread.readUInt8(0))) count++;
        unread = unread.subarray(1 + unread.readInt32BE(1));
      }
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: url.href, count: () => count };
}
