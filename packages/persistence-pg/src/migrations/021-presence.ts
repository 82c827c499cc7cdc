export const presence = /* sql */ `
-- No index holds a column that a heartbeat changes, and pages are left half empty, so a heartbeat writes to no index.
create table threadline.presence (
  workspace threadline.identifier not null,
  resource_key uuid not null,
  thread_id uuid,
  mark bigint not null,
  set_at timestamptz(3) not null,
  expires_at timestamptz(3) not null,
  subject threadline.identifier not null,
  tab_id threadline.identifier not null,
  state text not null,
  text text,
  token jsonb not null,
  primary key (subject, workspace, resource_key, tab_id)
) with (fillfactor = 50);
create index presence_by_resource on threadline.presence (workspace, resource_key);
`;
