import { times } from "../../../workload/records.ts";
import { commentBody } from "../../../workload/text.ts";
import type { Script } from "../script.ts";

export const files: Record<string, Script> = {
  async "write-files"({ time, call, ref, shape, random }) {
    const text = times(shape.name === "small" ? 5 : 2_500, () => commentBody(random)).join("\n");
    const { id } = await time("attachFile", { ...ref, name: "run.log", text });
    const comment = await time("createComment", { ...ref, attachments: [id] }, { variant: "with a file" });
    await time("createAttachmentLinks", { ids: [id] });
    await time("viewAttachment", { id });
    await call("deleteComment", { id: comment.id });
    await time("deleteAttachment", { id: (await call("attachFile", { ...ref, name: "unused.log", text })).id });
  },
};
