export const comments = /* sql */ `
create table threadline.comments (
  workspace threadline.identifier not null,
  id uuid not null,
  resource_key uuid not null,
  parent_id uuid,
  -- That of the change which created it.
  seq bigint not null,
  created_at timestamptz(3) not null,
  updated_at timestamptz(3),
  resource_type text not null,
  resource_id text not null,
  author threadline.identifier not null,
  agent boolean,
  body text not null,
  mentions jsonb,
  primary key (workspace, id),
  foreign key (workspace, parent_id) references threadline.comments on delete cascade
);
create index comments_by_resource on threadline.comments (workspace, resource_key, created_at, seq);
create index comments_by_thread on threadline.comments (workspace, parent_id, created_at, seq)
  where parent_id is not null;

create table threadline.receipts (
  workspace threadline.identifier not null,
  -- A hash of the author and their idempotency key.
  key uuid not null,
  fingerprint text not null,
  comment_id uuid not null,
  created_at timestamptz not null default now(),
  primary key (workspace, key)
);

-- Adds a batch, and returns the ids that it stored: not those whose parent has gone or whose key is taken.
create function threadline.add_comments(_workspace threadline.identifier, _comments json) returns table (id uuid)
language plpgsql as $$
#variable_conflict use_column
declare
  _head bigint := threadline.lock_workspace(_workspace);
  _added bigint;
begin
  return query
  with attached as (
    select *
    from json_to_recordset(_comments) as given (
      place integer, id uuid, resource_key uuid, resource_type text, resource_id text, parent_id uuid, author text,
      agent boolean, body text, mentions jsonb, created_at timestamptz, key uuid, fingerprint text
    )
    where given.parent_id is null or (
      select parent.parent_id is null and parent.resource_key = given.resource_key
      from threadline.comments parent
      where parent.workspace = _workspace and parent.id = given.parent_id
    )
  ),
  receipted as (
    insert into threadline.receipts (workspace, key, fingerprint, comment_id)
    select _workspace, key, fingerprint, id from attached where key is not null order by place
    on conflict do nothing
    returning comment_id
  ),
  accepted as (
    select *, _head + row_number() over (order by place) as seq
    from attached
    where key is null or id in (select comment_id from receipted)
  ),
  logged as (
    insert into threadline.changes (
      workspace, seq, at, kind, actor, resource_type, resource_id, comment_id, parent_id, detail
    )
    select _workspace, seq, created_at, 'comment.created', author, resource_type, resource_id, id, parent_id,
      case when mentions is not null then jsonb_build_object('mentioned', mentions) end
    from accepted
  )
  insert into threadline.comments (
    workspace, id, resource_key, parent_id, seq, created_at, resource_type, resource_id, author, agent, body, mentions
  )
  select _workspace, id, resource_key, parent_id, seq, created_at, resource_type, resource_id, author, agent, body,
    mentions
  from accepted
  returning id;

  get diagnostics _added = row_count;
  perform threadline.advance_log(_workspace, _added);
end $$;

-- Returns how many comments went. Replies are logged before their parent.
create function threadline.remove_comment(_workspace threadline.identifier, _id uuid, _actor text, _at timestamptz)
returns bigint language plpgsql as $$
declare
  -- Lock first: a snapshot taken before the wait would miss new replies.
  _head bigint := threadline.lock_workspace(_workspace);
  _removed bigint;
begin
  insert into threadline.changes (workspace, seq, at, kind, actor, resource_type, resource_id, comment_id, parent_id)
  select _workspace, _head + row_number() over (order by seq desc), _at, 'comment.deleted', _actor,
    resource_type, resource_id, id, parent_id
  from (
    select * from threadline.comments where workspace = _workspace and id = _id
    union all
    select * from threadline.comments where workspace = _workspace and parent_id = _id
  ) doomed;
  get diagnostics _removed = row_count;

  delete from threadline.comments where workspace = _workspace and id = _id;
  perform threadline.advance_log(_workspace, _removed);
  return _removed;
end $$;
`;
