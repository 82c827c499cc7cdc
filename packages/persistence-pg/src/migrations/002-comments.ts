export const comments = /* sql */ `
-- These indexes put the workspace second. With it first, a planner that takes workspaces to be small sees every
-- index as equally good for a lookup, and may read a whole large workspace through the wrong one.
create table threadline.comments (
  workspace threadline.identifier not null,
  id uuid not null,
  resource_key uuid not null,
  parent_id uuid,
  -- That of the change which created it.
  seq bigint not null,
  created_at timestamptz(3) not null,
  -- The thread's status, on its replies too, so that a filtered page is one index range.
  resolved boolean not null default false,
  resource_type text not null,
  resource_id text not null,
  author threadline.identifier not null,
  body text not null,
  -- The fields that most comments lack, as the API spells them: mentions, reactions, version and so on.
  extras json,
  metadata jsonb,
  -- What search finds it by, with spaces between.
  terms text collate "C" not null,
  primary key (id, workspace),
  foreign key (parent_id, workspace) references threadline.comments on delete cascade
);
create index comments_open on threadline.comments (resource_key, workspace, created_at, seq) where not resolved;
create index comments_resolved on threadline.comments (resource_key, workspace, created_at, seq) where resolved;
create index comments_by_resource on threadline.comments (resource_key, workspace, created_at, seq);
create index comments_top_level on threadline.comments (resource_key, workspace, created_at, seq)
  where parent_id is null;
create index comments_by_thread on threadline.comments (parent_id, workspace, created_at, seq)
  where parent_id is not null;
create index comments_by_anchor on threadline.comments using gin (metadata jsonb_path_ops) where metadata is not null;

-- Besides its terms, a comment is indexed under its workspace and its stretch of 8,192 changes of the log.
-- That lets a search for a common word read the newest matches alone.
create function threadline.search_keys(workspace text, seq bigint, terms text, resolved boolean) returns text[]
language sql immutable parallel safe
return string_to_array(case when resolved then terms || ' !' else terms end, ' ') || (workspace || '/' || (seq >> 13)::text);

create index comments_search on threadline.comments using gin (threadline.search_keys(workspace, seq, terms, resolved));
alter index threadline.comments_search alter column 1 set statistics 0;

create table threadline.revisions (
  workspace threadline.identifier not null,
  comment_id uuid not null,
  version integer not null,
  created_at timestamptz(3) not null,
  body text not null,
  primary key (workspace, comment_id, version),
  foreign key (comment_id, workspace) references threadline.comments on delete cascade
);

create table threadline.receipts (
  workspace threadline.identifier not null,
  -- A hash of the subject and their idempotency key.
  key uuid not null,
  fingerprint text not null,
  id uuid not null,
  created_at timestamptz not null default now(),
  primary key (workspace, key)
);

-- Adds a batch, and returns those that it stored: not the ones whose parent has gone or whose key is taken.
create function threadline.add_comments(_workspace threadline.identifier, _comments json)
returns table (id uuid, created_at timestamptz) language plpgsql
-- A plan made while the tables are tiny is kept as they grow.
set enable_seqscan = off set jit = off set plan_cache_mode = force_generic_plan as $$
#variable_conflict use_column
declare
  -- Lock first: a snapshot taken before the wait would miss a parent's deletion.
  _head bigint := threadline.lock_workspace(_workspace);
  _added bigint;
begin
  return query
  with attached as (
    select given.*, coalesce(parent.resolved, false) as resolved
    from json_to_recordset(_comments) as given (
      place integer, id uuid, resource_key uuid, resource_type text, resource_id text, parent_id uuid, author text,
      body text, extras json, metadata jsonb, terms text, created_at timestamptz, detail jsonb, key uuid,
      fingerprint text
    )
    left join lateral (
      select resolved, parent_id is null and resource_key = given.resource_key as takes_reply
      from threadline.comments
      where workspace = _workspace and id = given.parent_id
      limit 1
    ) parent on true
    where given.parent_id is null or parent.takes_reply
  ),
  receipted as (
    insert into threadline.receipts (workspace, key, fingerprint, id)
    select _workspace, key, fingerprint, id from attached where key is not null order by place
    on conflict do nothing
    returning id
  ),
  accepted as (
    select *, _head + row_number() over (order by place) as seq,
      greatest(
        max(created_at) over (partition by resource_key order by place),
        (select clock from threadline.resources where workspace = _workspace and key = attached.resource_key)
      ) as at
    from attached
    where key is null or id in (select id from receipted)
  ),
  logged as (
    insert into threadline.changes (
      workspace, seq, at, kind, actor, resource_type, resource_id, comment_id, parent_id, detail
    )
    select _workspace, seq, at, 'comment.created', author, resource_type, resource_id, id, parent_id, detail
    from accepted
  )
  insert into threadline.comments (
    workspace, id, resource_key, parent_id, seq, created_at, resolved, resource_type, resource_id, author, body,
    extras, metadata, terms
  )
  select _workspace, id, resource_key, parent_id, seq, at, resolved, resource_type, resource_id, author, body,
    extras, metadata, terms
  from accepted
  returning id, created_at::timestamptz;

  get diagnostics _added = row_count;
  perform threadline.advance_log(_workspace, _added);
end $$;
`;
