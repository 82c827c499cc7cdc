export const anchors = /* sql */ `
set local enable_seqscan = on;

-- The anchor itself is in extras. This is a hash of its id.
alter table threadline.comments add column anchor_key uuid;
create index comments_by_anchor_key on threadline.comments (resource_key, workspace, anchor_key, created_at, seq)
  where anchor_key is not null;
`;
