const addToCounts = (rows: string, amount: string): string => /* sql */ `
  with total as (
    insert into threadline.unread_counts as known
    select workspace, recipient, ${amount} from ${rows} where read_at is null group by 1, 2
    on conflict (workspace, recipient) do update set unread = known.unread + excluded.unread
  )
  insert into threadline.unread_counts_by_resource as known
  select workspace, recipient, resource_key, resource_type, resource_id, ${amount}
  from ${rows} where read_at is null group by 1, 2, 3, 4, 5
  on conflict (workspace, recipient, resource_key) do update set unread = known.unread + excluded.unread`;

export const notifications = /* sql */ `
create table threadline.notifications (
  workspace threadline.identifier not null,
  comment_id uuid not null,
  recipient threadline.identifier not null,
  -- The place in the log of the change which announced it.
  id bigint not null,
  resource_key uuid not null,
  created_at timestamptz(3) not null,
  read_at timestamptz(3),
  kind text not null,
  resource_type text not null,
  resource_id text not null,
  primary key (comment_id, workspace, recipient),
  foreign key (comment_id, workspace) references threadline.comments on delete cascade
);
create index notifications_unread on threadline.notifications (recipient, workspace, id) where read_at is null;
create index notifications_read on threadline.notifications (recipient, workspace, id) where read_at is not null;
create index notifications_unread_by_resource on threadline.notifications (resource_key, workspace, recipient, id)
  where read_at is null;
create index notifications_read_by_resource on threadline.notifications (resource_key, workspace, recipient, id)
  where read_at is not null;

-- Unread notifications, so that a bell costs the same however many there are.
create table threadline.unread_counts (
  workspace threadline.identifier not null,
  recipient threadline.identifier not null,
  unread integer not null,
  primary key (workspace, recipient)
) with (fillfactor = 70);

-- The same for a token that sees only some resources.
create table threadline.unread_counts_by_resource (
  workspace threadline.identifier not null,
  recipient threadline.identifier not null,
  resource_key uuid not null,
  resource_type text not null,
  resource_id text not null,
  unread integer not null,
  primary key (workspace, recipient, resource_key)
) with (fillfactor = 90);

create function threadline.count_unread() returns trigger language plpgsql as $$
declare
  _emptied record;
begin
  if tg_op <> 'DELETE' then
    ${addToCounts("new_rows", "count(*)")};
  end if;
  if tg_op <> 'INSERT' then
    for _emptied in ${addToCounts("old_rows", "-count(*)")} returning * loop
      continue when _emptied.unread > 0;
      delete from threadline.unread_counts_by_resource
      where workspace = _emptied.workspace and recipient = _emptied.recipient and resource_key = _emptied.resource_key;
    end loop;
  end if;
  return null;
end $$;

create trigger count_added after insert on threadline.notifications
referencing new table as new_rows for each statement execute function threadline.count_unread();
create trigger count_changed after update on threadline.notifications
referencing old table as old_rows new table as new_rows for each statement execute function threadline.count_unread();
create trigger count_removed after delete on threadline.notifications
referencing old table as old_rows for each statement execute function threadline.count_unread();

-- Only people's choices. Who has joined a thread is read from its comments.
create table threadline.follows (
  workspace threadline.identifier not null,
  resource_key uuid not null,
  -- The resource's own key, for a choice about the whole of it.
  target uuid not null,
  subject threadline.identifier not null,
  state text not null,
  since bigint not null,
  resource_type text not null,
  resource_id text not null,
  primary key (resource_key, workspace, target, subject)
);
`;
