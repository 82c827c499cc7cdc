import type { Attachment } from "threadline/client";
import { useAttachment, useSession, useUploads } from "threadline/react";
import type { DraftFile } from "threadline/store";
import { attempt } from "./attempt.ts";

export function PostedFile({ attachment: { id, name, width, height } }: { attachment: Attachment }) {
  const { previewUrl, renew, getUrl } = useAttachment(id);
  const open = (): void => attempt(getUrl().then((url) => location.assign(url)));
  return (
    <button type="button" className="link file" onClick={open}>
      {width ? (
        <img src={previewUrl} alt={name} width={width} height={height} loading="lazy" onError={renew} />
      ) : (
        <bdi>{name}</bdi>
      )}
    </button>
  );
}

export function Uploads({ files, onRemove }: { files: DraftFile[] | undefined; onRemove(file: DraftFile): void }) {
  const { retry } = useSession().session.uploads;
  return useUploads(files).map((upload) => (
    <p key={upload.key} className="upload">
      <bdi>{upload.name}</bdi>{" "}
      {upload.status === "uploading" ? (
        <progress value={upload.progress} />
      ) : (
        <span className="quiet">{upload.error?.message ?? upload.status}</span>
      )}
      {upload.status === "failed" && (
        <button type="button" className="link" onClick={() => retry(upload)}>
          Upload again
        </button>
      )}
      <button type="button" className="link" onClick={() => onRemove(upload)}>
        Remove
      </button>
    </p>
  ));
}
