import { buffer } from "node:stream/consumers";
import {
  attachments,
  files,
  openLinkedAttachment,
  prune,
  sweepFiles,
  USAGE,
  uploadAttachment,
} from "@threadline/application";
import { expect, it, vi } from "vitest";
import { RUN_1, RUN_2 } from "../support/fixtures.ts";
import { by, type Subject, setClock } from "./subject.ts";

const HOUR = 3_600;

export function attachmentDeletionContract(s: Subject) {
  const rows = () => s.context.read(s.workspace);
  const upload = (subject = "bo", resource = RUN_1) =>
    by(s, subject).attachFile({ ...resource, name: "a", text: "12345" });
  const post = async (subject: string, fields = {}) => {
    const { id } = await upload(subject, fields.resourceId ? RUN_2 : RUN_1);
    return by(s, subject).createComment({ ...RUN_1, attachments: [id], ...fields });
  };
  const hasBytes = (id: string) =>
    buffer(s.attachments.database.read(s.workspace, id, { start: 0, end: 4 })).then(
      () => true,
      () => false,
    );

  /** Does the work and sweeps. Then so many files are left, in the rows, the quota and the store alike. */
  async function expectLeft(count: number, work: () => Promise<unknown>) {
    const before = await rows().find(files, {});
    await work();
    while (await sweepFiles(s.context, s.workspace, "database"));
    const withBytes = (await Promise.all(before.map(({ id }) => hasBytes(id)))).filter(Boolean);
    const left = [withBytes, await rows().find(files, {}), await rows().find(attachments, {})];
    expect(left.map(({ length }) => length)).toEqual([count, count, count]);
    expect((await rows().get(USAGE))?.bytes ?? 0).toBe(count * 5);
  }

  it("takes a file with its comment, and replies' files with their thread", async () => {
    const [thread, other] = [await post("bo"), await post("bo")];
    await post("cy", { parentId: thread.id });
    const reply = await post("cy", { parentId: other.id });
    await expectLeft(3, () => by(s, "cy").deleteComment(reply));
    await expectLeft(1, () => by(s, "bo").deleteComment(thread));
    await expectLeft(0, () => by(s, "bo").editComment({ id: other.id, body: "None", attachments: [] }));
  });

  it("takes a purged resource's files, sent or not, however many", async () => {
    await post("bo", RUN_2);
    await post("bo");
    await Promise.all(["a", "b", "c"].flatMap((subject) => Array.from({ length: 90 }, () => upload(subject))));
    await expectLeft(1, () => by(s, "host").purgeResource(RUN_1));
  });

  it("takes an erased person's files, also from a placeholder", async () => {
    const thread = await post("zed");
    await Promise.all([post("cy", { parentId: thread.id }), post("zed"), upload("zed"), upload("cy")]);
    await expectLeft(2, () => by(s, "host").eraseMember({ subject: "zed" }));
    expect(await by(s, "cy").getComment(thread)).not.toHaveProperty("attachments.0");
  });

  it("takes an unsent file after 48 hours, and no other", async () => {
    await post("bo");
    const { id } = await upload();
    await expectLeft(2, async () => setClock(s, 48 * HOUR - 1));
    await expectLeft(1, async () => setClock(s, 48 * HOUR));
    await expect(by(s, "bo").createComment({ ...RUN_1, attachments: [id] })).rejects.toMatchObject({
      code: "BAD_REQUEST",
    });
  });

  it("keeps a file that is posted after the sweep has found it due", async () => {
    const { id } = await upload();
    setClock(s, 48 * HOUR);
    const { write } = s.context;
    const late: typeof write = async (...args) => {
      await by(s, "bo").createComment({ ...RUN_1, attachments: [id] });
      return write(...args);
    };
    await expectLeft(1, () => sweepFiles({ ...s.context, write: late }, s.workspace, "database"));
  });

  it("takes the bytes of an upload that is refused once they are stored", async () => {
    async function* chunks() {
      yield Buffer.from("12345");
      await by(s, "host").deactivateMember({ subject: "bo" });
    }
    const caller = { workspace: s.workspace, subject: "bo", role: "member" };
    const refused = uploadAttachment(s.context, caller, { ...RUN_1, name: "a" }, { chunks });
    await expect(refused).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
    expect(await rows().find(files, {})).toEqual([]);
  });

  it("takes a deleted workspace's files, after an outage of their store too", async () => {
    await Promise.all([post("bo"), upload()]);
    const down = { ...s.attachments.database, delete: () => Promise.reject({ code: "UNAVAILABLE" }) };
    const context = {
      ...s.context,
      stores: { ...s.context.stores, attachments: { ...s.attachments, database: down } },
    };
    await by({ ...s, context }, "host").deleteWorkspace();
    expect(await s.workspaces.unfinishedDeletions()).toContain(s.workspace);
    await prune(s.context, new AbortController().signal);
    expect(await rows().find(files, {})).toEqual([]);
    expect(await s.workspaces.unfinishedDeletions()).not.toContain(s.workspace);
  });

  it("answers the deletion of an upload while its store hangs, and leaves the bytes to the sweep", async () => {
    const file = await upload();
    const database = { ...s.attachments.database, delete: () => new Promise<void>(() => {}) };
    const wakeSweep = vi.fn();
    const context = {
      ...s.context,
      attachments: { ...s.context.attachments, wakeSweep },
      stores: { ...s.context.stores, attachments: { ...s.attachments, database } },
    };
    await expectLeft(0, () => by({ ...s, context }, "bo").deleteAttachment(file));
    expect(wakeSweep).toHaveBeenCalledOnce();
  });

  it("refuses an upload whose bytes the sweep took while they were being stored", async () => {
    const { database } = s.attachments;
    const put: typeof database.put = async (...args) => {
      await database.put(...args);
      setClock(s, HOUR);
      await sweepFiles(s.context, s.workspace, "database");
    };
    const stores = { ...s.context.stores, attachments: { ...s.attachments, database: { ...database, put } } };
    const slow = by({ ...s, context: { ...s.context, stores } }, "bo").attachFile({ ...RUN_1, name: "a", text: "1" });
    await expect(slow).rejects.toMatchObject({ code: "UNAVAILABLE" });
    expect(await rows().find(attachments, {})).toEqual([]);
  });

  it("keeps the bytes of an upload that was committed, though the answer was lost", async () => {
    let isLost = false;
    const write: typeof s.context.write = async (...args) => {
      const result = await s.context.write(...args);
      if (isLost || (await rows().find(attachments, {})).length === 0) return result;
      isLost = true;
      throw new Error("Lost");
    };
    const bo = by({ ...s, context: { ...s.context, write } }, "bo");
    await expect(bo.attachFile({ ...RUN_1, name: "a", text: "12345" })).rejects.toThrow("Lost");
    await expectLeft(1, async () => {});
  });

  it("ends a link as soon as the deletion of its workspace begins", async () => {
    const { id } = await upload();
    const { links } = await by(s, "bo").createAttachmentLinks({ ids: [id] });
    await s.workspaces.markDeleted(s.workspace);
    const followed = openLinkedAttachment(s.context, { id, key: links[0].path.split("key=")[1] });
    await expect(followed).rejects.toMatchObject({ code: "NOT_FOUND" });
    await by(s, "host").deleteWorkspace();
  });

  it("ends a link after five minutes", async () => {
    const { id } = await upload();
    const { links } = await by(s, "bo").createAttachmentLinks({ ids: [id] });
    const follow = () => openLinkedAttachment(s.context, { id, key: links[0].path.split("key=")[1] });
    setClock(s, 299);
    expect(await follow()).toMatchObject({ secondsLeft: 1 });
    setClock(s, 300);
    await expect(follow()).rejects.toMatchObject({ code: "NOT_FOUND" });
  });
}
