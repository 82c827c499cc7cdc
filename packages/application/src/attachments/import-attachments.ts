import { AttachmentPolicy, badRequest, type ThreadlineError } from "@threadline/domain";
import { type CommentRow, comments } from "../comments/tables.ts";
import type { Context } from "../ports.ts";
import type { ImportOutcome, ImportRun, RecordImporter } from "../transfer/import-run.ts";
import type { Write } from "../writer/write.ts";
import type { Intake } from "./attachment-ports.ts";
import type { AttachmentRecord } from "./export-attachments.ts";
import { insertAttachment, storeAttachment } from "./store-attachment.ts";
import { attachments, USAGE } from "./tables.ts";

/** A file is stored when its last piece has come, and is inspected as an upload is. */
export function attachmentImporter(run: ImportRun, context: Context): RecordImporter<AttachmentRecord> {
  const { workspace } = run.settings;
  const { limits, openIntake } = context.attachments;
  const lookups = ({ id, commentId }: AttachmentRecord) => ({
    stored: attachments.byKey({ id }),
    comment: comments.byKey({ id: commentId }),
  });
  let current: { id: string; comment: CommentRow; received: number; intake: Intake } | undefined;
  /** What became of the first piece of the latest file that is not being received. */
  let passed: { id: string; outcome: ImportOutcome } | undefined;
  /** What a dry run would have stored so far. */
  let triedBytes = 0;

  async function close(): Promise<void> {
    await current?.intake.close();
    current = undefined;
  }

  async function add(record: AttachmentRecord): Promise<ImportOutcome> {
    const { id, offset, size } = record;
    if (record.deleted) return takeOut(record);
    if (offset === 0) await begin(record);
    if (passed?.id === id)
      return offset === 0 || (passed.outcome === "waiting" && !run.isLastChance) ? passed.outcome : "part";
    const bytes = Buffer.from(record.base64, "base64");
    if (current?.id !== id || current.received !== offset || offset + bytes.length > size) {
      throw badRequest("The pieces of this file are incomplete or out of order.");
    }
    await current.intake.append(bytes);
    current.received += bytes.length;
    return current.received < size ? "part" : store(record, current.comment, current.intake).finally(close);
  }

  async function begin(record: AttachmentRecord): Promise<void> {
    const { id, size } = record;
    await close();
    const { stored, comment } = await context.read(workspace).load(lookups(record));
    passed = stored || !nameIn(comment, id) ? { id, outcome: comment ? "skipped" : "waiting" } : undefined;
    if (passed || !comment) return;
    AttachmentPolicy.assertSize(size, limits);
    current = { id, comment, received: 0, intake: await openIntake(workspace) };
  }

  async function store(record: AttachmentRecord, carrier: CommentRow, intake: Intake): Promise<ImportOutcome> {
    const { id, commentId } = record;
    const { resourceType, resourceId, author: uploader } = carrier;
    const draft = { id, commentId, resourceType, resourceId, uploader, name: nameIn(carrier, id) as string };
    const added = await storeAttachment(context, workspace, draft, intake, (row) =>
      context.write({ workspace }, lookups(record), async ({ stored, comment }, tx) => {
        if (stored || !comment || !nameIn(comment, id)) return undefined;
        await insertAttachment(context, tx, row);
        return "added" as const;
      }),
    );
    return added ?? "skipped";
  }

  function takeOut(record: AttachmentRecord): Promise<ImportOutcome> {
    return context.write({ workspace }, lookups(record), ({ stored, comment }, tx) => {
      if (!comment) return "waiting";
      if (stored || !nameIn(comment, record.id)) return "skipped";
      const left = comment.attachments?.filter(({ id }) => id !== record.id);
      // With neither text nor a file, the next import would refuse the comment, and its replies with it.
      if (!left?.length && comment.body === "") return "skipped";
      tx.put(comments, { ...comment, attachments: left?.length ? left : undefined });
      run.announce(tx, comment);
      return "skipped";
    });
  }

  async function tryOut(tx: Write, records: AttachmentRecord[]): Promise<ImportOutcome[]> {
    const { usage, stored } = await tx.load({
      usage: USAGE,
      stored: records.map(({ id }) => attachments.byKey({ id })),
    });
    return records.map(({ offset, size, deleted }, index) => {
      if (offset > 0 || deleted) return "part";
      if (stored[index]) return "skipped";
      try {
        AttachmentPolicy.assertSize(size, limits);
        AttachmentPolicy.assertWithinQuota(size, (usage?.bytes ?? 0) + triedBytes, limits);
      } catch (error) {
        return error as ThreadlineError;
      }
      triedBytes += size;
      return "added";
    });
  }

  return {
    async addApart(records) {
      const outcomes: ImportOutcome[] = [];
      for (const record of records) {
        const refuse = (error: ThreadlineError): ImportOutcome => {
          if (error.code !== "BAD_REQUEST" && error.code !== "PAYLOAD_TOO_LARGE") throw error;
          passed = { id: record.id, outcome: "skipped" };
          return error;
        };
        outcomes.push(await add(record).catch(refuse));
      }
      return outcomes;
    },
    tryOut,
    close,
  };
}

function nameIn(comment: CommentRow | undefined, id: string): string | undefined {
  return comment?.attachments?.find((attachment) => attachment.id === id)?.name;
}
