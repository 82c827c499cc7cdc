import { useEffect, useRef } from "react";
import type { Comment } from "threadline/client";
import { type LiveTimeline, useSession } from "threadline/react";
import { namesIn, renderMarkdown, type Unsent } from "threadline/store";
import { attempt } from "./attempt.ts";
import { PostedFile, Uploads } from "./files.tsx";

const OFFERED = ["👍", "🎉", "👀"];
const STATES = { sending: "Sending…", waiting: "Not sent yet. It will be tried again.", failed: "Not sent." };

export function Message({ timeline, comment }: { timeline: LiveTimeline; comment: Comment }) {
  const { people } = useSession().session;
  const article = useRef<HTMLElement>(null);
  const focus = timeline.focus?.id === comment.id ? timeline.focus : undefined;
  useEffect(() => {
    if (focus) article.current?.scrollIntoView({ block: "nearest" });
  }, [focus]);

  const time = new Date(comment.createdAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <article ref={article} aria-current={focus?.reason === "link"}>
      <b>{people.get(comment.author).name}</b>{" "}
      <time className="quiet" dateTime={comment.createdAt}>
        {time}
      </time>
      <div ref={timeline.seenRef(comment.id)}>
        <Markdown source={comment.body} names={people.mentionedIn(comment)} base={timeline.url} />
        {comment.attachments?.map((attachment) => (
          <PostedFile key={attachment.id} attachment={attachment} />
        ))}
      </div>
      <Reactions timeline={timeline} comment={comment} />
    </article>
  );
}

function Reactions({ timeline, comment }: { timeline: LiveTimeline; comment: Comment }) {
  const given = new Map(comment.reactions.map((reaction) => [reaction.emoji, reaction]));
  return [...new Set([...OFFERED, ...given.keys()])].map((emoji) => (
    <button
      type="button"
      key={emoji}
      className={given.has(emoji) ? "reaction" : "reaction unused"}
      disabled={!timeline.canWrite}
      aria-pressed={given.get(emoji)?.subjects.includes(timeline.me?.subject ?? "") ?? false}
      onClick={() => attempt(timeline.toggleReaction(comment, emoji))}
    >
      {emoji} {given.get(emoji)?.count}
    </button>
  ));
}

export function UnsentMessage({ timeline, unsent }: { timeline: LiveTimeline; unsent: Unsent }) {
  const send = unsent.isThreadGone ? timeline.postAsNew : timeline.retry;
  return (
    <article className="unsent">
      <Markdown source={unsent.body} names={namesIn(unsent)} base={timeline.url} />
      <Uploads files={unsent.files} onRemove={(file) => timeline.removeFile(unsent, file)} />
      <output>
        {STATES[unsent.status]} {unsent.status === "failed" && unsent.error?.message}
      </output>
      {unsent.status !== "sending" && (
        <>
          <button type="button" className="link" onClick={() => send(unsent)}>
            {unsent.isThreadGone ? "Post as a new note" : "Retry"}
          </button>
          <button type="button" className="link" onClick={() => timeline.discard(unsent)}>
            Discard
          </button>
        </>
      )}
    </article>
  );
}

function Markdown({ source, names, base }: { source: string; names: Map<string, string>; base?: string | undefined }) {
  // renderMarkdown escapes all that users wrote.
  return <div className="markdown" dangerouslySetInnerHTML={{ __html: renderMarkdown(source, names, base) }} />;
}
