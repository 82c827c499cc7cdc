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

-- With parent_id in it, the index alone answers comment_counts.
CREATE INDEX ON comments (tenant, resource_type, resource_id, created_at) INCLUDE (parent_id);
CREATE INDEX ON comments (parent_id) WHERE parent_id IS NOT NULL;

-- One JSON value, which spares PostGraphile resolving each field of each row.
CREATE FUNCTION comment_counts(tenant text, resource_type text, resource_ids text[]) RETURNS json
LANGUAGE sql STABLE AS $$
  SELECT coalesce(json_agg(counts), '[]')
  FROM (
    SELECT c.resource_id AS "resourceId", count(*) AS comments,
      count(*) FILTER (WHERE c.parent_id IS NULL) AS unresolved, max(c.created_at) AS "lastActivityAt"
    FROM comments c
    WHERE c.tenant = $1 AND c.resource_type = $2 AND c.resource_id = ANY ($3)
    GROUP BY c.resource_id
  ) counts
$$;
