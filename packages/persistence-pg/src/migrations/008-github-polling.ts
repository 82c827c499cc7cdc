export const githubPolling = /* sql */ `
-- The repositories that are polled.
create table threadline.github_sources (
  workspace threadline.identifier not null,
  repository_id bigint not null,
  next_poll_at timestamptz(3) not null,
  lease uuid,
  leased_until timestamptz,
  source json not null,
  cursors json not null default '{"streams": {}}',
  -- A sync that was asked for during a run, to be applied when the run ends.
  asked json,
  primary key (workspace, repository_id)
) with (fillfactor = 50);
create index github_sources_due on threadline.github_sources (next_poll_at);

-- What a poll has still to read by itself: an item, a comment, or a pull request's reviews.
create table threadline.github_tasks (
  workspace threadline.identifier not null,
  repository_id bigint not null,
  number bigint not null,
  what threadline.identifier not null,
  final_from bigint,
  primary key (workspace, repository_id, number, what),
  foreign key (workspace, repository_id) references threadline.github_sources on delete cascade
);

create table threadline.github_runs (
  workspace threadline.identifier not null,
  id uuid not null,
  created_at timestamptz(3) not null,
  run jsonb not null,
  primary key (workspace, id)
);

-- How each object looked when REST last showed it. One that looks the same again adds nothing to the log.
create table threadline.github_sightings (
  workspace threadline.identifier not null,
  key threadline.identifier not null,
  type threadline.identifier not null,
  digest text not null,
  -- Of the last sweep that saw it.
  sweep_mark bigint,
  primary key (key, workspace, type)
) with (fillfactor = 90);

-- Not a workspace's: GitHub counts by credential, whoever uses it. The key is a hash of the token, or 'anonymous'.
create table threadline.github_ledgers (
  credential threadline.identifier primary key,
  "limit" bigint not null check ("limit" >= 0),
  remaining bigint not null check (remaining >= 0),
  polling integer not null check (polling >= 0),
  enrichment integer not null check (enrichment >= 0),
  -- In epoch milliseconds.
  reset_at bigint not null,
  blocked_until bigint not null,
  busy_until bigint not null,
  used_at timestamptz not null default now()
) with (fillfactor = 50);

-- Actors and repositories, and how far the fetching of their details has got.
create table threadline.github_enrichment (
  workspace threadline.identifier not null,
  "table" threadline.identifier not null,
  id threadline.identifier not null,
  state text not null default 'pending',
  active_at timestamptz(3) not null,
  retry_at timestamptz(3),
  failures integer not null default 0,
  primary key (workspace, "table", id)
);
create index github_enrichment_waiting on threadline.github_enrichment (workspace, active_at desc)
  where state in ('pending', 'retryable_failure');
`;
