export const largeWrites = /* sql */ `
set local enable_seqscan = on;

-- The scopes that a large write has to itself.
alter table threadline.workspaces add column "freeze" json;

-- The changes of a large write that were too many for its commit.
create table threadline.backlog (
  workspace threadline.identifier not null,
  write_id integer not null,
  page integer not null,
  changes json not null,
  primary key (workspace, write_id, page)
);

-- Besides a person's total, there may be a correction from a large write, which readers add to it.
alter table threadline.unread_counts add column write_id integer not null default 0;
alter table threadline.unread_counts drop constraint unread_counts_pkey;
alter table threadline.unread_counts add primary key (workspace, recipient, write_id);

-- A webhook's attempts are deleted after it, without the counter.
alter table threadline.webhook_attempts drop constraint webhook_attempts_workspace_webhook_id_fkey;
`;
