export const lifecycle = /* sql */ `
-- As hashKey in TypeScript.
create function threadline.subject_key(subject text) returns uuid language sql stable parallel safe
return left(encode(sha256(convert_to(subject, 'UTF8')), 'hex'), 32)::uuid;

-- Who is deactivated or was erased. Keyed by a hash, so an erased person's id is not kept.
create table threadline.bars (
  workspace threadline.identifier not null,
  key uuid not null,
  deactivated boolean not null default false,
  erased_at timestamptz(3),
  primary key (workspace, key)
);

-- The comments that a dry run would have imported, so that their replies can be checked. It holds no text.
create unlogged table threadline.import_trials (
  workspace threadline.identifier not null,
  trial uuid not null,
  id uuid not null,
  comment json not null,
  created_at timestamptz not null default now(),
  primary key (trial, id, workspace)
);
`;
