// Compiled by the client's tests, and never run.
import { createClient } from "@threadline/client";

const client = createClient({ url: "", token: async () => "" });
const run = { resourceType: "run", resourceId: "1" };

(await client.createComment({ ...run, body: "Hi" })).version satisfies number;
(await client.getCaller()).workspace satisfies string;
for await (const page of client.pages("listComments", run)) page.comments[0]?.body satisfies string | undefined;
for await (const event of client.follow()) if (event.type === "change") event.change.kind satisfies string;

// @ts-expect-error A comment needs a body.
client.createComment(run);
// @ts-expect-error The operation has no such field.
client.listComments({ ...run, page: 2 });
// @ts-expect-error The answer has no such field.
(await client.getComment({ id: "" })).text;
// @ts-expect-error The operation has no pages.
client.pages("getComment", { id: "" });
