import type { Api } from "../../support/transports.ts";
import { HOST } from "../cast.ts";
import type { Json } from "../exchange.ts";
import type { ReleasedServer } from "./release.ts";
import { until } from "./until.ts";

export type Team = ReturnType<typeof teamIn>;

export function teamIn(server: ReleasedServer, workspace: string) {
  const as = (sub: string, claims = {}) => server.as({ workspace, sub, ...claims });
  const [ana, bo, cy] = [as("ana", { roles: ["admin"] }), as("bo"), as("cy")];
  const host = server.as({ workspace, ...HOST });

  const post = (author: Api, resource: object, body: string, fields = {}) =>
    author.createComment({ ...resource, body, ...fields });
  const reply = (author: Api, { id, resourceType, resourceId }: Json, body: string, fields = {}) =>
    post(author, { resourceType, resourceId }, body, { parentId: id, ...fields });

  /** The feed works in order, so it has caught up once a last mention has come through. */
  async function feedCaughtUp(): Promise<void> {
    const { id } = await post(bo, { resourceType: "view", resourceId: "1" }, "Last", { mentions: ["cy"] });
    await until(async () => (await cy.listNotifications({ limit: 1 })).notifications[0]?.link.commentId === id);
    await bo.deleteComment({ id });
  }

  return { url: server.url, workspace, as, ana, bo, cy, host, post, reply, feedCaughtUp };
}
