export const changeLog = /* sql */ `
-- Ids sort and compare as bytes, whatever the database's locale.
create domain threadline.identifier as text collate "C";

-- The counter row. Every writer locks it first, so the log has no gaps and is in commit order.
create table threadline.workspaces (
  workspace threadline.identifier primary key,
  head bigint not null default 0,
  bars_version integer not null default 0,
  -- The row stays as the tombstone. It is emptied once all else of the workspace has gone.
  deleted_at timestamptz,
  emptied boolean not null default false
) with (fillfactor = 50);

create table threadline.changes (
  workspace threadline.identifier not null,
  seq bigint not null,
  at timestamptz(3) not null,
  kind text not null,
  actor text,
  recipient text,
  resource_type text,
  resource_id text,
  comment_id uuid,
  parent_id uuid,
  detail jsonb,
  primary key (workspace, seq)
);

-- The consumers that follow every workspace.
create table threadline.consumers (
  consumer threadline.identifier primary key
);

create table threadline.consumer_cursors (
  workspace threadline.identifier not null,
  consumer threadline.identifier not null,
  -- Which of a group, such as one webhook.
  member threadline.identifier not null default '',
  position bigint not null,
  failures integer not null default 0,
  -- When a server may next take it: now, after a back-off, or when a lease ends. Null while it has caught up.
  due_at timestamptz,
  lease uuid,
  paused_at timestamptz,
  -- Switched on during a turn, which must then not back off.
  resumed boolean not null default false,
  primary key (workspace, consumer, member)
);
create index consumer_cursors_due on threadline.consumer_cursors (consumer, due_at) where due_at is not null;

-- Returns the head of the log. The caller's next statement sees all that earlier writers committed.
create function threadline.lock_workspace(_workspace threadline.identifier) returns bigint language plpgsql as $$
declare
  _head bigint;
  _deleted_at timestamptz;
begin
  loop
    select head, deleted_at into _head, _deleted_at from threadline.workspaces
    where workspace = _workspace for no key update;
    if _deleted_at is not null then raise 'The workspace has been deleted.' using errcode = 'TL410'; end if;
    exit when found;
    -- Waits for a consumer that is registering, so that one of the two creates its cursor here.
    lock table threadline.consumers in share mode;
    insert into threadline.workspaces (workspace) values (_workspace) on conflict do nothing;
    if found then
      insert into threadline.consumer_cursors (workspace, consumer, position)
      select _workspace, consumer, 0 from threadline.consumers;
    end if;
  end loop;
  return _head;
end $$;

-- Counts changes that the holder of the lock has appended, and wakes the consumers that had caught up.
create function threadline.advance_log(_workspace threadline.identifier, _appended bigint) returns void language plpgsql as $$
begin
  if _appended > 0 then
    update threadline.workspaces set head = head + _appended where workspace = _workspace;
    update threadline.consumer_cursors set due_at = now()
    where workspace = _workspace and due_at is null and paused_at is null;
  end if;
end $$;

-- A new consumer starts at the present.
create function threadline.register_consumer(_consumer threadline.identifier) returns void language plpgsql as $$
begin
  if not exists (select from threadline.consumers where consumer = _consumer) then
    insert into threadline.consumers values (_consumer) on conflict do nothing;
    -- Due at once, because a write that is committing now cannot see this cursor to wake it.
    insert into threadline.consumer_cursors (workspace, consumer, position, due_at)
    select workspace, _consumer, head, now() from threadline.workspaces where deleted_at is null
    on conflict do nothing;
  end if;
end $$;
`;
