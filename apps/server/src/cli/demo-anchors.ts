import type { Client } from "@threadline/client";
import type { Anchor, ResourceRef } from "@threadline/domain";

// The app shows a document and a table for these two resources. The quotes and ids here are of that content.

type Cast = Record<"host" | "one" | "two" | "agent", Client>;
type Said = [author: Client, body: string];

export async function discussReport(resource: ResourceRef, { host, one, two, agent }: Cast): Promise<void> {
  await host.describeResource({ ...resource, title: "Sample: a report with comments on its text" });
  const on = (quote: string, prefix?: string): Anchor => ({ kind: "text", quote, prefix });
  await discuss(
    resource,
    on("a smaller model answers most tickets just as well"),
    [two, "Can we put a number on “most”?"],
    [one, "82% of last month's. I'll add it."],
  );
  await discuss(
    resource,
    on("loss", "while test "),
    [one, "Is this overfitting, or did the test set change?"],
    [agent, "The test set is unchanged. The rise starts at step 6,000, where the data begins to repeat."],
  );
  await discuss(resource, on("Refunds stay with the large model"), [
    two,
    "Agreed. A wrong answer costs the most here.",
  ]);
  const id = await discuss(resource, on("two weeks"), [one, "Is that long enough to see a billing cycle?"]);
  await one.resolveThread({ id });
}

export async function discussResults(resource: ResourceRef, { host, one, two, agent }: Cast): Promise<void> {
  await host.describeResource({ ...resource, title: "Sample: a table and a chart with comments" });
  await discuss(
    resource,
    { kind: "element", id: "Refunds/small" },
    [one, "This is far below the rest. What goes wrong?"],
    [agent, "In 41 of the 58 failures it quotes the old returns policy."],
  );
  await discuss(resource, { kind: "element", id: "Shipping/latency" }, [two, "Does this include the carrier lookup?"]);
  await discuss(resource, { kind: "point", id: "loss-chart", x: 0.6, y: 0.6 }, [two, "Let's stop training here."]);
}

async function discuss(
  resource: ResourceRef,
  anchor: Anchor,
  [author, body]: Said,
  ...replies: Said[]
): Promise<string> {
  const { id } = await author.createComment({ ...resource, anchor, body });
  for (const [replier, body] of replies) await replier.createComment({ ...resource, parentId: id, body });
  return id;
}
