import type { Notification } from "@threadline/client";

/** Cancel it to navigate in your own way. Otherwise the page goes to the resource's URL, if it has one. */
export type NavigateEvent = CustomEvent<Notification["link"] & { threadId: string }>;
