export const oneWritePath = /* sql */ `
set local enable_seqscan = on;

-- Rules and counts move to the application. Without lock_workspace, a server of format 1 can write nothing.
drop function threadline.count_added_comments, threadline.count_removed_comments, threadline.count_unread cascade;
drop function threadline.add_comments, threadline.advance_log, threadline.lock_workspace, threadline.register_consumer;

-- A write commits only if the version is the one that it read. The tags tell a log from one that a restore has undone.
alter table threadline.workspaces
  drop column bars_version,
  add column version bigint not null default 0,
  add column head_tag integer not null default 0;
alter table threadline.changes
  add column tag integer not null default 0,
  add column previous_tag integer not null default 0;
alter table threadline.webhook_attempts add column tag integer not null default 0;

-- A function takes a new snapshot, so it sees a consumer that fell asleep after the calling statement began.
create function threadline.wake_consumers(_workspaces text[]) returns void language plpgsql
set enable_seqscan = off set plan_cache_mode = force_generic_plan as $$
begin
  update threadline.consumer_cursors set due_at = now()
  where workspace = any (_workspaces) and due_at is null and paused_at is null;
end $$;

alter table threadline.bars rename to member_statuses;
alter index threadline.bars_pkey rename to member_statuses_pkey;
alter table threadline.member_statuses add column erased_seq bigint;

-- A feed that lags reads what people had chosen from the log.
alter table threadline.follows drop column since;
create index changes_of_subscriptions on threadline.changes (workspace, seq)
  where kind in ('follow.changed', 'member.deactivated', 'member.reactivated');

create table threadline.participants (
  workspace threadline.identifier not null,
  resource_key uuid not null,
  thread_id uuid not null,
  since bigint not null,
  subject threadline.identifier not null
);
insert into threadline.participants
select workspace, resource_key, coalesce(parent_id, id), min(seq), subject
from threadline.comments,
  lateral (select author::text union all select json_array_elements_text(extras -> 'mentions')) named (subject)
where subject <> '[erased]'
group by workspace, resource_key, coalesce(parent_id, id), subject;
alter table threadline.participants add primary key (resource_key, workspace, thread_id, subject);

create table threadline.reactions (
  workspace threadline.identifier not null,
  comment_id uuid not null,
  position bigint not null,
  emoji threadline.identifier not null,
  subject threadline.identifier not null
);
insert into threadline.reactions
select workspace, id, given.place - 1000000000, reaction ->> 'emoji', given.subject
from threadline.comments,
  json_array_elements(extras -> 'reactions') reaction,
  json_array_elements_text(reaction -> 'subjects') with ordinality as given (subject, place);
alter table threadline.reactions
  add primary key (comment_id, workspace, subject, emoji),
  add foreign key (comment_id, workspace) references threadline.comments on delete cascade;
-- Partial, so that the planner cannot take either for a lookup by key.
create index reactions_in_order on threadline.reactions (comment_id, workspace, emoji, position) where emoji >= '';
create index reactions_by_subject on threadline.reactions (subject, workspace) where subject >= '';

-- The comment keeps a count and the first 20 subjects of each emoji.
update threadline.comments set extras = jsonb_set(extras::jsonb, '{reactions}', (
  select jsonb_agg(
    reaction || jsonb_build_object(
      'count', jsonb_array_length(reaction -> 'subjects'),
      'subjects', jsonb_path_query_array(reaction, '$.subjects[0 to 19]')
    )
    order by place
  )
  from jsonb_array_elements((extras -> 'reactions')::jsonb) with ordinality as listed (reaction, place)
))
where json_array_length(extras -> 'reactions') > 0;

-- An import must not bring back the texts that were purged. Only a purge leaves a gap before a comment's revisions.
alter table threadline.comments add column purged_before integer;
update threadline.comments set purged_before = kept.version
from (
  select workspace, id, coalesce(
    (select min(version) from threadline.revisions where workspace = edited.workspace and comment_id = edited.id),
    (extras ->> 'version')::integer
  ) as version
  from threadline.comments edited
  where extras ->> 'version' is not null
) kept
where comments.workspace = kept.workspace and comments.id = kept.id and kept.version > 1;

alter table threadline.reply_counts add foreign key (root_id, workspace) references threadline.comments on delete cascade;

-- What a dry run remembers of the comments that it would have imported. The old table held their text.
drop table threadline.import_trials;
create table threadline.import_trials (
  workspace threadline.identifier not null,
  trial uuid not null,
  id uuid not null,
  parent_id uuid,
  resource_key uuid not null,
  created_at timestamptz(3) not null,
  version integer not null,
  origin_hash text not null,
  body_hash text not null,
  primary key (trial, id, workspace)
);
`;
