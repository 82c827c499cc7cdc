"use client";

// They are named because Next.js refuses `export *` in a client module.
export {
  Composer,
  Count,
  Inbox,
  Presence,
  Thread,
  ThreadlineProvider,
  Timeline,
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
