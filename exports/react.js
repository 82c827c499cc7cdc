"use client";

// They are named because Next.js refuses `export *` in a client module.
export {
  Annotations,
  Composer,
  Count,
  Inbox,
  Presence,
  Thread,
  ThreadlineProvider,
  Threads,
  Timeline,
  useAnchors,
  useAttachment,
  useCount,
  useDraft,
  useInbox,
  usePresence,
  useSession,
  useStore,
  useThread,
  useTimeline,
  useUploads,
} from "@threadline/react";
