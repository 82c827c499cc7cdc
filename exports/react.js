"use client";

// They are named because Next.js refuses `export *` in a client module.
export {
  Composer,
  Count,
  Inbox,
  Thread,
  ThreadlineProvider,
  Timeline,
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
