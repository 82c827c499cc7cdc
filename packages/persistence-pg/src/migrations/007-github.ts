const PROJECTED = ["repositories", "actors", "items", "comments", "pushes", "tallies"];

const projectedTable = (name: string): string => /* sql */ `
create table threadline.github_${name} (
  workspace threadline.identifier not null,
  -- A rebuild fills a new edition beside the live one.
  edition integer not null,
  id threadline.identifier not null,
  -- The list that it is in, and its place there. Null for a tombstone.
  parent threadline.identifier,
  created_at timestamptz(3),
  seq bigint,
  -- The fields, and the stamps of the claims that won them.
  row json not null,
  primary key (id, workspace, edition)
) with (fillfactor = 90);
create index github_${name}_by_parent on threadline.github_${name} (parent, workspace, edition, created_at, seq)
  where parent is not null;
`;

export const github = /* sql */ `
-- Every writer of a workspace's mirror locks this row first, and the workspace's counter only after it.
create table threadline.github_mirrors (
  workspace threadline.identifier primary key,
  -- The seq of the last event.
  head bigint not null default 0,
  -- Of the projections that made the rows. Null is unknown.
  generation integer,
  -- The live edition of each table that has been rebuilt.
  editions jsonb not null default '{}',
  last_edition integer not null default 0,
  -- The edition that a rebuild is filling.
  draft integer,
  deliveries jsonb not null default '{"applied": 0, "duplicate": 0, "ignored": 0, "pending": 0, "quarantined": 0}',
  -- The ids of the repositories that an admin has removed.
  removed jsonb not null default '[]'
) with (fillfactor = 50);

create table threadline.github_connections (
  workspace threadline.identifier primary key,
  -- The webhook secret and the token, each encrypted.
  sealed jsonb not null
);

-- Primary data: GitHub cannot supply it again, so it is never pruned.
create table threadline.github_events (
  workspace threadline.identifier not null,
  seq bigint not null,
  received_at timestamptz(3) not null,
  retry_at timestamptz(3),
  repository_id bigint,
  delivery_id threadline.identifier not null,
  type text not null,
  status text not null,
  errors json,
  -- The items and comments whose text the payload still holds.
  texts text[] collate "C",
  -- Text, not jsonb: it keeps the bytes as they came, and JSON's own escape for NUL.
  payload text not null,
  primary key (workspace, seq)
);
create unique index github_events_by_delivery on threadline.github_events (delivery_id, workspace);
create index github_events_unapplied on threadline.github_events (status, workspace, seq) where status <> 'applied';
create index github_events_due on threadline.github_events (retry_at) where retry_at is not null;
create index github_events_by_text on threadline.github_events using gin (texts) with (gin_pending_list_limit = 256)
  where texts is not null;

-- Not every build of PostgreSQL has lz4.
do $$ begin
  alter table threadline.github_events alter column payload set compression lz4;
exception when feature_not_supported then null;
end $$;

create table threadline.github_quarantine (
  workspace threadline.identifier not null,
  hash threadline.identifier not null,
  occurrences integer not null default 1,
  first_seen_at timestamptz(3) not null,
  last_seen_at timestamptz(3) not null,
  type text not null,
  delivery_id threadline.identifier,
  reason text not null,
  texts text[] collate "C",
  body bytea not null,
  primary key (workspace, hash)
);
create index github_quarantine_by_delivery on threadline.github_quarantine (delivery_id) where delivery_id is not null;

${PROJECTED.map(projectedTable).join("")}

create table threadline.github_links (
  workspace threadline.identifier not null,
  resource_key uuid not null,
  item threadline.identifier not null,
  resource_type text not null,
  resource_id text not null,
  primary key (resource_key, workspace, item)
);
create index github_links_by_item on threadline.github_links (item, workspace);

create table threadline.github_replays (
  workspace threadline.identifier not null,
  id uuid not null,
  created_at timestamptz(3) not null,
  -- A server with older projections leaves the run to a newer one.
  generation integer not null,
  -- When a server may take it. Null once it has finished.
  due_at timestamptz,
  lease uuid,
  run json not null,
  primary key (workspace, id)
);
create unique index github_replays_unfinished on threadline.github_replays (workspace) where due_at is not null;
`;
