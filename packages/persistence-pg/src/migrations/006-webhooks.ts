export const webhooks = /* sql */ `
-- Whether an endpoint is on, and how it is faring, is in its consumer cursor.
create table threadline.webhooks (
  workspace threadline.identifier not null,
  id uuid not null,
  created_at timestamptz(3) not null,
  url text not null,
  events text[] not null,
  sealed_secret text not null,
  previous jsonb,
  primary key (workspace, id)
);

create table threadline.webhook_attempts (
  workspace threadline.identifier not null,
  webhook_id uuid not null,
  seq bigint not null,
  at timestamptz(3) not null,
  duration_ms integer not null,
  status integer,
  kind text not null,
  error text,
  primary key (workspace, webhook_id, at, seq),
  foreign key (workspace, webhook_id) references threadline.webhooks on delete cascade
);
`;
