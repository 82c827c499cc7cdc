export const inboxThreads = /* sql */ `
set local enable_seqscan = on;

-- event_seq is the place in the log of the post or edit that a notification tells of.
alter table threadline.notifications add column thread_id uuid, add column event_seq bigint;
update threadline.notifications set thread_id = coalesce(comments.parent_id, comments.id), event_seq = notifications.id
from threadline.comments
where comments.workspace = notifications.workspace and comments.id = notifications.comment_id;
alter table threadline.notifications alter thread_id set not null, alter event_seq set not null;

-- Their conditions are spelt unlike those of the other indexes, so that a query's spelling decides which it can use.
create index notifications_unread_by_thread on threadline.notifications (recipient, workspace, thread_id, id)
  include (kind) where num_nulls(read_at) = 1;
create index notifications_read_by_thread on threadline.notifications (recipient, workspace, thread_id, id)
  where num_nulls(read_at) = 0;

create table threadline.agent_inboxes (
  workspace threadline.identifier not null,
  recipient threadline.identifier not null,
  listed_up_to bigint not null,
  primary key (workspace, recipient)
);
`;
