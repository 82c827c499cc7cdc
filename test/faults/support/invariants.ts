import type { Pool } from "pg";
import { expect } from "vitest";
import { overHttp } from "../../support/transports.ts";
import { wholeInbox } from "./feed.ts";
import type { Fleet } from "./fleet.ts";
import { type Acknowledged, type Outcome, READERS, RESOURCE_IDS } from "./mixed-load.ts";

const RECOVERY = { timeout: 90_000, interval: 250 };

/** Every server, unaided, serves exactly what was acknowledged and takes writes again. */
export async function expectRecovered(fleet: Fleet, outcome: Outcome): Promise<void> {
  for (const url of fleet.urls()) {
    await expect.poll(() => expectComments(url, outcome), RECOVERY).toBeUndefined();
    await expect.poll(() => expectMentions(url, outcome), RECOVERY).toBeUndefined();
    const writer = await overHttp(url, { workspace: outcome.workspace });
    const probe = { resourceType: "run", resourceId: "probe", body: "Still here", idempotencyKey: url };
    await expect.poll(() => writer.createComment(probe), RECOVERY).toHaveProperty("id");
    await expect.poll(async () => (await fetch(`${url}/readyz`)).status, RECOVERY).toBe(200);
  }
}

async function expectComments(url: string, { workspace, comments }: Outcome): Promise<void> {
  const reader = await overHttp(url, { workspace, sub: "auditor" });
  const lineOf = ({ id, parentId, version, body }: Acknowledged) => `${id} ${parentId} ${version} ${body}`;
  for (const resourceId of RESOURCE_IDS) {
    const expected = comments.filter((comment) => comment.resourceId === resourceId);
    const found: Acknowledged[] = [];
    let cursor: string | undefined;
    do {
      const page = await reader.listComments({ resourceType: "run", resourceId, limit: 500, cursor });
      found.push(...page.comments);
      cursor = page.nextCursor;
    } while (cursor);
    expect(found.map(lineOf).sort()).toEqual(expected.map(lineOf).sort());

    const { counts } = await reader.countComments({ resourceType: "run", resourceIds: [resourceId] });
    const unresolved = expected.filter(({ parentId }) => !parentId).length;
    expect(counts).toMatchObject([{ comments: expected.length, unresolved }]);
  }
}

async function expectMentions(url: string, { workspace, comments }: Outcome): Promise<void> {
  for (const subject of READERS) {
    const expected = comments.filter(({ mentions }) => mentions.includes(subject));
    const { notifications, unreadCount } = await wholeInbox(url, workspace, subject);
    expect(notifications.map(({ kind, link }) => `${kind} ${link.commentId}`).sort()).toEqual(
      expected.map(({ id }) => `comment_mention ${id}`).sort(),
    );
    expect(unreadCount).toBe(expected.length);
  }
}

/** What the API could hide. */
export async function expectSoundTables(pool: Pool, { workspace }: Outcome): Promise<void> {
  const { rows } = await pool.query(
    `with log as (select * from threadline.changes where workspace = $1),
      comments as (select * from threadline.comments where workspace = $1)
    select
      (head - (select count(*) from log where seq between 1 and head))::integer as gaps,
      (select count(*) from log where seq > head)::integer as beyond_head,
      (select count(*) from comments where parent_id not in (select id from comments))::integer as orphans,
      (select count(*) from comments
        where id not in (select comment_id from log where kind = 'comment.created'))::integer as unlogged,
      (select count(*) - count(distinct (kind, comment_id, recipient)) from log
        where kind in ('comment.created', 'comment.edited', 'notification.created'))::integer as logged_twice
    from threadline.workspaces where workspace = $1`,
    [workspace],
  );
  expect(rows).toEqual([{ gaps: 0, beyond_head: 0, orphans: 0, unlogged: 0, logged_twice: 0 }]);
}
