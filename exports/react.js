"use client";

// They are named because Next.js refuses `export *` in a client module.
export {
  Annotations,
  Composer,
  Count,
  Inbox,
  Thread,
  ThreadlineProvider,
  Threads,
  Timeline,
  useAnchors,
  useAttachment,
  useCount,
  useDraft,
  useInbox,
  useSession,
  useStore,
  useThread,
  useTimeline,
  useUploads,
} from "@threadline/react";
