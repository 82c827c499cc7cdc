export const anchors = /* sql */ `
set local enable_seqscan = on;

-- The anchor itself is in extras. This is its resource's key and a hash of its id, so no other index fits a query on it.
alter table threadline.comments add column anchor_key text collate "C";
create index comments_by_anchor_id on threadline.comments (anchor_key, workspace, created_at, seq)
  where anchor_key is not null;
create index comments_anchored on threadline.comments (left(anchor_key, 36), workspace, created_at, seq)
  where anchor_key is not null;
`;
