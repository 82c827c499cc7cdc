export const resources = /* sql */ `
create table threadline.resources (
  workspace threadline.identifier not null,
  key uuid not null,
  comments integer not null default 0,
  unresolved integer not null default 0,
  -- The position of the newest comment.
  last_at timestamptz(3),
  last_seq bigint,
  -- The latest time that any of its comments has had. Unlike last_at, a delete does not turn it back.
  clock timestamptz(3),
  resource_type text not null,
  resource_id text not null,
  title text,
  url text,
  primary key (workspace, key)
);
create index resources_by_activity on threadline.resources (workspace, last_at, last_seq) where comments > 0;

-- Unread is the resource's comments less these two counts, so it costs the same however many there are.
create table threadline.readers (
  workspace threadline.identifier not null,
  resource_key uuid not null,
  subject threadline.identifier not null,
  authored integer not null default 0,
  -- Other people's comments up to the marker.
  read integer not null default 0,
  marker_at timestamptz(3),
  marker_seq bigint,
  primary key (workspace, resource_key, subject)
) with (fillfactor = 90);

-- Apart from the comment, whose row is costly to rewrite.
create table threadline.reply_counts (
  workspace threadline.identifier not null,
  root_id uuid not null,
  replies integer not null,
  primary key (workspace, root_id)
) with (fillfactor = 90);

-- Triggers keep the counts, so that every way of adding or removing comments keeps them, cascades too.
create function threadline.count_added_comments() returns trigger language plpgsql as $$
begin
  with per_reader as (
    insert into threadline.readers as known (workspace, resource_key, subject, authored)
    select workspace, resource_key, author, count(*) from added group by workspace, resource_key, author
    on conflict (workspace, resource_key, subject) do update set authored = known.authored + excluded.authored
  ),
  per_thread as (
    insert into threadline.reply_counts as known (workspace, root_id, replies)
    select workspace, parent_id, count(*) from added where parent_id is not null group by workspace, parent_id
    on conflict (workspace, root_id) do update set replies = known.replies + excluded.replies
  )
  insert into threadline.resources as known (
    workspace, key, resource_type, resource_id, comments, unresolved, last_at, last_seq, clock
  )
  select workspace, resource_key, resource_type, resource_id, count(*),
    count(*) filter (where parent_id is null and not resolved), max(created_at), max(seq), max(created_at)
  from added
  group by workspace, resource_key, resource_type, resource_id
  on conflict (workspace, key) do update set
    comments = known.comments + excluded.comments,
    unresolved = known.unresolved + excluded.unresolved,
    last_at = greatest(known.last_at, excluded.last_at),
    last_seq = case when known.last_at > excluded.last_at then known.last_seq else excluded.last_seq end,
    clock = greatest(known.clock, excluded.clock);
  return null;
end $$;

create trigger count_added after insert on threadline.comments
referencing new table as added for each statement execute function threadline.count_added_comments();

create function threadline.count_removed_comments() returns trigger language plpgsql as $$
declare
  _lost record;
begin
  for _lost in
    select workspace, resource_key, count(*) as comments,
      count(*) filter (where parent_id is null and not resolved) as unresolved,
      min(created_at) as first_at, array_agg(distinct author::text) as authors
    from removed group by workspace, resource_key
  loop
    update threadline.resources set
      comments = comments - _lost.comments,
      unresolved = unresolved - _lost.unresolved,
      (last_at, last_seq) = (
        select created_at, seq from threadline.comments
        where workspace = _lost.workspace and resource_key = _lost.resource_key
        order by created_at desc, seq desc limit 1
      )
    where workspace = _lost.workspace and key = _lost.resource_key;

    update threadline.readers set (authored, read) = (
      select authored - count(*) filter (where author = subject),
        read - count(*) filter (where author <> subject and (created_at, seq) <= (marker_at, marker_seq))
      from removed where removed.workspace = _lost.workspace and removed.resource_key = _lost.resource_key
    )
    where workspace = _lost.workspace and resource_key = _lost.resource_key
      and (subject = any (_lost.authors) or marker_at >= _lost.first_at);
  end loop;

  for _lost in
    select workspace, parent_id, count(*) as replies from removed where parent_id is not null group by 1, 2
  loop
    update threadline.reply_counts set replies = replies - _lost.replies
    where workspace = _lost.workspace and root_id = _lost.parent_id;
    delete from threadline.reply_counts where workspace = _lost.workspace and root_id = _lost.parent_id and replies = 0;
  end loop;
  return null;
end $$;

create trigger count_removed after delete on threadline.comments
referencing old table as removed for each statement execute function threadline.count_removed_comments();

create table threadline.activities (
  workspace threadline.identifier not null,
  id uuid not null,
  resource_key uuid not null,
  seq bigint not null,
  created_at timestamptz(3) not null,
  resource_type text not null,
  resource_id text not null,
  kind text not null,
  actor threadline.identifier,
  text text not null,
  primary key (id, workspace)
);
create index activities_by_resource on threadline.activities (resource_key, workspace, created_at, seq);
`;
