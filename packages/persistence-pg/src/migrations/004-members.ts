export const members = /* sql */ `
create table threadline.members (
  workspace threadline.identifier not null,
  subject threadline.identifier not null,
  as_of bigint not null,
  name text,
  picture text,
  agent boolean,
  sort_name text collate "C" not null,
  -- Each term has a space before it.
  terms text collate "C" not null,
  primary key (workspace, subject)
) with (fillfactor = 90);
-- Partial, so that the planner cannot take it for a lookup by subject.
create index members_by_name on threadline.members (workspace, sort_name, subject) where sort_name >= '';
`;
