CREATE TABLE comments (
  id            uuid        PRIMARY KEY DEFAULT gen_random_uuid(),
  tenant        text        NOT NULL,
  resource_type text        NOT NULL,
  resource_id   text        NOT NULL,
  parent_id     uuid        REFERENCES comments ON DELETE CASCADE,
  author        text        NOT NULL,
  body          text        NOT NULL,
  created_at    timestamptz NOT NULL DEFAULT now(),
  updated_at    timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX ON comments (tenant, resource_type, resource_id, created_at);
CREATE INDEX ON comments (parent_id) WHERE parent_id IS NOT NULL;
