import { draftOf } from "@threadline/store";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { RUN_1 } from "../support/fixtures.ts";
import { gate } from "../support/gate.ts";
import { picture } from "../support/photos.ts";
import { fault, never } from "./support/device.ts";
import { commentsOf, stateOf, useHost } from "./support/host.ts";

const { t, token, newDevice, loaded, stored } = useHost({ THREADLINE_ATTACHMENT_MB: "1" });
const UPLOAD = /POST \/attachments\?/;
const file = (name: string, size = 3) => new File([new Uint8Array(size)], name);
const posted = () =>
  expect.poll(async () =>
    (await stored()).map(({ body, attachments = [] }) => [body, ...attachments.map(({ name }) => name)]),
  );
const exists = (id: string) =>
  expect.poll(async () => (await t.ana.createAttachmentLinks({ ids: [id] })).links.length > 0);

async function writer(tab?, place = RUN_1) {
  tab ??= newDevice().newTab({ token: await token("ana") });
  const timeline = await loaded(tab);
  const draft = tab.show(tab.session.draft(place));
  const send = () => {
    timeline.post(draft.getState(), place.threadId);
    draft.clear();
  };
  const uploaded = async (...files: File[]) => {
    draft.attach(files);
    await stateOf(draft).toMatchObject({ uploads: files.map(() => ({ status: "done", progress: 1 })) });
    return draft.getState().uploads.map(({ attachment }) => attachment.id);
  };
  return { tab, timeline, draft, send, uploaded, outbox: tab.session.outbox };
}

describe("a draft's files", () => {
  it("survive a reload, finished or not, and show to nobody else", async () => {
    const device = newDevice();
    const { tab, draft, uploaded } = await writer(device.newTab({ token: await token("ana") }));
    await uploaded(file("a"));
    tab.route(UPLOAD, never);
    draft.attach([file("b")]);
    const others = await writer(tab.reload({ token: await token("bo") }));
    expect(others.draft.getState().uploads).toEqual([]);

    const next = await writer(others.tab.reload({ token: await token("ana") }));
    next.send();
    await posted().toEqual([["", "a", "b"]]);
    expect(next.tab.requests.filter((each) => UPLOAD.test(each))).toHaveLength(1);
    await expect.poll(() => device.storage.length).toBe(1);
    expect(device.storage.key(0)).toContain("finished drafts");
    expect(device.bytes.size).toBe(0);
  });

  it("are lost, and say so, if their bytes were not kept", async () => {
    const device = newDevice();
    const { tab, draft } = await writer(device.newTab({ token: await token("ana") }));
    tab.route(UPLOAD, never);
    draft.attach([file("a")]);
    device.bytes.clear();
    await stateOf((await writer(tab.reload())).draft).toMatchObject({ uploads: [{ name: "a", status: "lost" }] });
  });

  it("are deleted when they are removed, or the draft is given up", async () => {
    const { draft, uploaded } = await writer();
    const [a, b] = await uploaded(file("a"), file("b"));
    draft.set({ text: "Typed", people: [] });
    draft.removeFile(draft.getState().files[0]);
    await exists(a).toBe(false);
    await exists(b).toBe(true);
    draft.clear();
    await exists(b).toBe(false);
  });

  it("go two at a time, up to ten, and can be cancelled and retried", async () => {
    const { tab, draft } = await writer();
    tab.route(UPLOAD, never);
    expect(draft.attach(Array.from({ length: 11 }, (_, n) => file(`${n}`)))).toMatchObject([{ name: "10" }]);
    const started = () => expect.poll(() => tab.requests.filter((each) => UPLOAD.test(each)).length);
    await started().toBe(2);
    tab.unroute();
    const [first] = draft.getState().files;
    draft.cancelUpload(first);
    const statuses = () => expect.poll(() => draft.getState().uploads.map(({ status }) => status));
    await statuses().toEqual(["cancelled", "uploading", ...Array(8).fill("done")]);
    draft.retryUpload(first);
    await statuses().toEqual(["done", "uploading", ...Array(8).fill("done")]);
  });

  it("are left to the tab that has posted the draft", async () => {
    const device = newDevice();
    const first = await writer(device.newTab({ token: await token("ana") }));
    await first.uploaded(file("a"));
    const second = await writer(device.newTab({ token: await token("ana") }));
    for (const { tab } of [first, second]) tab.route(/POST \/comments$/, never);
    second.send();
    first.tab.comeBack();
    await stateOf(first.draft).toMatchObject({ uploads: [] });
    await writer(second.tab.reload());
    await posted().toEqual([["", "a"]]);
    expect(first.tab.requests.join()).not.toContain("DELETE");
  });
});

describe("an unsent comment", () => {
  it("waits for its file through a failure and a reload, ahead of the next", async () => {
    const { tab, draft, timeline, send, outbox } = await writer();
    tab.route(UPLOAD, fault);
    draft.attach([file("a")]);
    send();
    timeline.post("Next");
    await stateOf(outbox).toMatchObject({ unsent: [{ status: "waiting" }, { status: "waiting" }] });
    const next = tab.reload();
    next.show(next.session.inbox());
    await posted().toEqual([["", "a"], ["Next"]]);
  });

  it("goes without a file that is removed while it waits", async () => {
    const { tab, draft, send, outbox } = await writer();
    tab.route(UPLOAD, never);
    draft.set("Text");
    draft.attach([file("a")]);
    send();
    await stateOf(outbox).toMatchObject({ unsent: [{ isAsTyped: false }] });
    const [unsent] = outbox.getState().unsent;
    outbox.removeFile(unsent, unsent.files[0]);
    await posted().toEqual([["Text"]]);
  });

  it.for(["too large", "one too many", "expired"])("keeps its text when a file is %s", async (why) => {
    const { tab, draft, send, uploaded, outbox } = await writer();
    draft.set("Text");
    // To the outbox, a conflict of its own means that the comment has been posted.
    const conflict = async () => Response.json({ code: "CONFLICT", message: "Too many." }, { status: 409 });
    if (why === "one too many") tab.route(UPLOAD, conflict);
    if (why === "expired") await t.ana.deleteAttachment({ id: (await uploaded(file("a")))[0] });
    else draft.attach([file("a", why === "too large" ? 2 ** 20 + 1 : 2 ** 20)]);
    send();
    await stateOf(outbox).toMatchObject({ unsent: [{ body: "Text", status: "failed", isFileMissing: true }] });
    const [unsent] = outbox.getState().unsent;
    expect(tab.session.uploads.of(unsent.files)).toMatchObject([{ status: why === "expired" ? "lost" : "failed" }]);
    expect(tab.requests.some((each) => UPLOAD.test(each))).toBe(why !== "too large");
    outbox.removeFile(unsent, unsent.files[0]);
    outbox.retry(unsent);
    await posted().toEqual([["Text"]]);
  });

  it.for(["postAsNew", "discard"])("takes its files along on %s", async (action) => {
    const { id: threadId } = await t.post();
    const { send, uploaded, outbox } = await writer(undefined, { ...RUN_1, threadId });
    const [id] = await uploaded(file("a"));
    await t.bo.deleteComment({ id: threadId });
    send();
    await stateOf(outbox).toMatchObject({ unsent: [{ isThreadGone: true }] });
    outbox[action](outbox.getState().unsent[0]);
    await (action === "discard" ? exists(id).toBe(false) : posted().toEqual([["", "a"]]));
  });

  it("is not hidden by another comment without text", async () => {
    const { tab, draft, timeline, send } = await writer();
    tab.route(UPLOAD, never);
    draft.attach([file("a")]);
    send();
    const { id } = await t.ana.attachFile({ ...RUN_1, name: "b", text: "b" });
    await t.ana.createComment({ ...RUN_1, attachments: [id] });
    await stateOf(timeline).toMatchObject({ entries: [{}], unsent: [{}] });
  });
});

it("saves an edit once its upload is done, and tells another's files from its own lost answer", async () => {
  const { tab, timeline, send, uploaded } = await writer();
  const [a] = await uploaded(file("a"), file("b"));
  send();
  await stateOf(timeline).toMatchObject({ entries: [{}] });
  const [comment] = commentsOf(timeline.getState());
  const edit = tab.show(tab.session.draft({ ...RUN_1, commentId: comment.id }));
  const upload = gate();
  tab.route(UPLOAD, (go) => upload.opened.then(go));
  edit.set({ ...draftOf(comment, new Map()), dropped: [a] });
  edit.attach([file("c")]);
  const saved = timeline.edit(comment, edit.getState());
  upload.open();
  await saved;
  await posted().toEqual([["", "b", "c"]]);
  const stale = { ...draftOf(comment, new Map()), dropped: [a] };
  await expect(timeline.edit(comment, stale)).rejects.toMatchObject({ code: "CONFLICT" });
});

it("shares a request for links, renews an old one for use, and forgets them on signing out", async () => {
  const { tab, uploaded } = await writer();
  const png = await picture().png().toBuffer();
  const ids = await uploaded(new File([png], "a.png"), new File([png], "b.png"));
  const [a, b, gone] = [...ids, "none"].map((id) => tab.show(tab.session.attachment(id)));
  const asked = () => tab.requests.filter((each) => each.endsWith("/links")).length;
  await stateOf(gone).toMatchObject({ status: "failed", error: { code: "NOT_FOUND" } });
  const { previewUrl } = a.getState();
  expect((await fetch(previewUrl)).status).toBe(200);
  await a.getUrl();
  expect(asked()).toBe(1);

  const now = vi.spyOn(Date, "now").mockReturnValueOnce(Date.now() + 270_000);
  onTestFinished(() => now.mockRestore());
  await a.getUrl();
  expect([asked(), a.getState().previewUrl]).toEqual([2, previewUrl]);

  b.renew();
  await expect.poll(asked).toBe(3);
  b.renew();
  expect(b.getState().status).toBe("failed");
  tab.session.configure({ token: undefined });
  await stateOf(a).toMatchObject({ status: "failed", previewUrl: undefined });
  await expect(a.getUrl()).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
});
