import { useDraft } from "threadline/react";
import type { Draft, DraftPlace } from "threadline/store";
import { Uploads } from "./files.tsx";

interface WriterProps {
  place: DraftPlace;
  label: string;
  action: string;
  onPost(draft: Draft): void;
}

export function Writer({ place, label, action, onPost }: WriterProps) {
  const { text, people, files, set, clear, attach, removeFile } = useDraft(place);
  const canPost = Boolean(text.trim() || files?.length);
  const add = (picked: Iterable<File>): void => {
    if (attach(picked).length > 0) alert("A note can have up to 10 files.");
  };
  const post = (): void => {
    if (!canPost) return;
    onPost({ text, people, files });
    clear();
  };
  return (
    <div className="writer">
      <textarea
        aria-label={label}
        placeholder={`${label}…`}
        value={text}
        onChange={(event) => set(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && post()}
      />
      <Uploads files={files} onRemove={removeFile} />
      <input
        type="file"
        multiple
        aria-label="Attach files"
        onChange={({ target }) => {
          add(Array.from(target.files ?? []));
          target.value = "";
        }}
      />
      <button type="button" disabled={!canPost} onClick={post}>
        {action}
      </button>
    </div>
  );
}

/** A draft whose thread has been deleted. */
export function Orphan({ place, onPost }: Pick<WriterProps, "place" | "onPost">) {
  return (
    <section className="card">
      <p role="alert">That thread has been deleted. Your text is still here.</p>
      <Writer place={place} label="Your text" action="Post as a new note" onPost={onPost} />
    </section>
  );
}
