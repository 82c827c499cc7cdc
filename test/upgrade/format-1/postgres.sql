--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: threadline; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA threadline;


--
-- Name: identifier; Type: DOMAIN; Schema: threadline; Owner: -
--

CREATE DOMAIN threadline.identifier AS text COLLATE pg_catalog."C";


--
-- Name: add_comments(threadline.identifier, json); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.add_comments(_workspace threadline.identifier, _comments json) RETURNS TABLE(id uuid, created_at timestamp with time zone)
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
#variable_conflict use_column
declare
  -- Lock first: a snapshot taken before the wait would miss a parent's deletion.
  _head bigint := threadline.lock_workspace(_workspace);
  _added bigint;
begin
  return query
  with attached as (
    select given.*, coalesce(parent.resolved, false) as resolved
    from json_to_recordset(_comments) as given (
      place integer, id uuid, resource_key uuid, resource_type text, resource_id text, parent_id uuid, author text,
      body text, extras json, metadata jsonb, terms text, created_at timestamptz, detail jsonb, key uuid,
      fingerprint text
    )
    left join lateral (
      select resolved, parent_id is null and resource_key = given.resource_key as takes_reply
      from threadline.comments
      where workspace = _workspace and id = given.parent_id
      limit 1
    ) parent on true
    where given.parent_id is null or parent.takes_reply
  ),
  receipted as (
    insert into threadline.receipts (workspace, key, fingerprint, id)
    select _workspace, key, fingerprint, id from attached where key is not null order by place
    on conflict do nothing
    returning id
  ),
  accepted as (
    select *, _head + row_number() over (order by place) as seq,
      greatest(
        max(created_at) over (partition by resource_key order by place),
        (select clock from threadline.resources where workspace = _workspace and key = attached.resource_key)
      ) as at
    from attached
    where key is null or id in (select id from receipted)
  ),
  logged as (
    insert into threadline.changes (
      workspace, seq, at, kind, actor, resource_type, resource_id, comment_id, parent_id, detail
    )
    select _workspace, seq, at, 'comment.created', author, resource_type, resource_id, id, parent_id, detail
    from accepted
  )
  insert into threadline.comments (
    workspace, id, resource_key, parent_id, seq, created_at, resolved, resource_type, resource_id, author, body,
    extras, metadata, terms
  )
  select _workspace, id, resource_key, parent_id, seq, at, resolved, resource_type, resource_id, author, body,
    extras, metadata, terms
  from accepted
  returning id, created_at::timestamptz;

  get diagnostics _added = row_count;
  perform threadline.advance_log(_workspace, _added);
end $$;


--
-- Name: advance_log(threadline.identifier, bigint); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.advance_log(_workspace threadline.identifier, _appended bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  if _appended > 0 then
    update threadline.workspaces set head = head + _appended where workspace = _workspace;
    update threadline.consumer_cursors set due_at = now()
    where workspace = _workspace and due_at is null and paused_at is null;
  end if;
end $$;


--
-- Name: count_added_comments(); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.count_added_comments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  with per_reader as (
    insert into threadline.readers as known (workspace, resource_key, subject, authored)
    select workspace, resource_key, author, count(*) from added group by workspace, resource_key, author
    on conflict (workspace, resource_key, subject) do update set authored = known.authored + excluded.authored
  ),
  per_thread as (
    insert into threadline.reply_counts as known (workspace, root_id, replies)
    select workspace, parent_id, count(*) from added where parent_id is not null group by workspace, parent_id
    on conflict (workspace, root_id) do update set replies = known.replies + excluded.replies
  )
  insert into threadline.resources as known (
    workspace, key, resource_type, resource_id, comments, unresolved, last_at, last_seq, clock
  )
  select workspace, resource_key, resource_type, resource_id, count(*),
    count(*) filter (where parent_id is null and not resolved), max(created_at), max(seq), max(created_at)
  from added
  group by workspace, resource_key, resource_type, resource_id
  on conflict (workspace, key) do update set
    comments = known.comments + excluded.comments,
    unresolved = known.unresolved + excluded.unresolved,
    last_at = greatest(known.last_at, excluded.last_at),
    last_seq = case when known.last_at > excluded.last_at then known.last_seq else excluded.last_seq end,
    clock = greatest(known.clock, excluded.clock);
  return null;
end $$;


--
-- Name: count_removed_comments(); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.count_removed_comments() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
  _lost record;
begin
  for _lost in
    select workspace, resource_key, count(*) as comments,
      count(*) filter (where parent_id is null and not resolved) as unresolved,
      min(created_at) as first_at, array_agg(distinct author::text) as authors
    from removed group by workspace, resource_key
  loop
    update threadline.resources set
      comments = comments - _lost.comments,
      unresolved = unresolved - _lost.unresolved,
      (last_at, last_seq) = (
        select created_at, seq from threadline.comments
        where workspace = _lost.workspace and resource_key = _lost.resource_key
        order by created_at desc, seq desc limit 1
      )
    where workspace = _lost.workspace and key = _lost.resource_key;

    update threadline.readers set (authored, read) = (
      select authored - count(*) filter (where author = subject),
        read - count(*) filter (where author <> subject and (created_at, seq) <= (marker_at, marker_seq))
      from removed where removed.workspace = _lost.workspace and removed.resource_key = _lost.resource_key
    )
    where workspace = _lost.workspace and resource_key = _lost.resource_key
      and (subject = any (_lost.authors) or marker_at >= _lost.first_at);
  end loop;

  for _lost in
    select workspace, parent_id, count(*) as replies from removed where parent_id is not null group by 1, 2
  loop
    update threadline.reply_counts set replies = replies - _lost.replies
    where workspace = _lost.workspace and root_id = _lost.parent_id;
    delete from threadline.reply_counts where workspace = _lost.workspace and root_id = _lost.parent_id and replies = 0;
  end loop;
  return null;
end $$;


--
-- Name: count_unread(); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.count_unread() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
declare
  _emptied record;
begin
  if tg_op <> 'DELETE' then
    
  with total as (
    insert into threadline.unread_counts as known
    select workspace, recipient, count(*) from new_rows where read_at is null group by 1, 2
    on conflict (workspace, recipient) do update set unread = known.unread + excluded.unread
  )
  insert into threadline.unread_counts_by_resource as known
  select workspace, recipient, resource_key, resource_type, resource_id, count(*)
  from new_rows where read_at is null group by 1, 2, 3, 4, 5
  on conflict (workspace, recipient, resource_key) do update set unread = known.unread + excluded.unread;
  end if;
  if tg_op <> 'INSERT' then
    for _emptied in 
  with total as (
    insert into threadline.unread_counts as known
    select workspace, recipient, -count(*) from old_rows where read_at is null group by 1, 2
    on conflict (workspace, recipient) do update set unread = known.unread + excluded.unread
  )
  insert into threadline.unread_counts_by_resource as known
  select workspace, recipient, resource_key, resource_type, resource_id, -count(*)
  from old_rows where read_at is null group by 1, 2, 3, 4, 5
  on conflict (workspace, recipient, resource_key) do update set unread = known.unread + excluded.unread returning * loop
      continue when _emptied.unread > 0;
      delete from threadline.unread_counts_by_resource
      where workspace = _emptied.workspace and recipient = _emptied.recipient and resource_key = _emptied.resource_key;
    end loop;
  end if;
  return null;
end $$;


--
-- Name: lock_workspace(threadline.identifier); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.lock_workspace(_workspace threadline.identifier) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
declare
  _head bigint;
  _deleted_at timestamptz;
begin
  loop
    select head, deleted_at into _head, _deleted_at from threadline.workspaces
    where workspace = _workspace for no key update;
    if _deleted_at is not null then raise 'The workspace has been deleted.' using errcode = 'TL410'; end if;
    exit when found;
    -- Waits for a consumer that is registering, so that one of the two creates its cursor here.
    lock table threadline.consumers in share mode;
    insert into threadline.workspaces (workspace) values (_workspace) on conflict do nothing;
    if found then
      insert into threadline.consumer_cursors (workspace, consumer, position)
      select _workspace, consumer, 0 from threadline.consumers;
    end if;
  end loop;
  return _head;
end $$;


--
-- Name: register_consumer(threadline.identifier); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.register_consumer(_consumer threadline.identifier) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  if not exists (select from threadline.consumers where consumer = _consumer) then
    insert into threadline.consumers values (_consumer) on conflict do nothing;
    -- Due at once, because a write that is committing now cannot see this cursor to wake it.
    insert into threadline.consumer_cursors (workspace, consumer, position, due_at)
    select workspace, _consumer, head, now() from threadline.workspaces where deleted_at is null
    on conflict do nothing;
  end if;
end $$;


--
-- Name: search_keys(text, bigint, text, boolean); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.search_keys(workspace text, seq bigint, terms text, resolved boolean) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (string_to_array(CASE WHEN resolved THEN (terms || ' !'::text) ELSE terms END, ' '::text) || ((workspace || '/'::text) || ((seq >> 13))::text));


--
-- Name: subject_key(text); Type: FUNCTION; Schema: threadline; Owner: -
--

CREATE FUNCTION threadline.subject_key(subject text) RETURNS uuid
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ("left"(encode(sha256(convert_to(subject, 'UTF8'::name)), 'hex'::text), 32))::uuid;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: activities; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.activities (
    workspace threadline.identifier NOT NULL,
    id uuid NOT NULL,
    resource_key uuid NOT NULL,
    seq bigint NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL,
    kind text NOT NULL,
    actor threadline.identifier,
    text text NOT NULL
);


--
-- Name: bars; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.bars (
    workspace threadline.identifier NOT NULL,
    key uuid NOT NULL,
    deactivated boolean DEFAULT false NOT NULL,
    erased_at timestamp(3) with time zone
);


--
-- Name: changes; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.changes (
    workspace threadline.identifier NOT NULL,
    seq bigint NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    kind text NOT NULL,
    actor text,
    recipient text,
    resource_type text,
    resource_id text,
    comment_id uuid,
    parent_id uuid,
    detail jsonb
);


--
-- Name: comments; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.comments (
    workspace threadline.identifier NOT NULL,
    id uuid NOT NULL,
    resource_key uuid NOT NULL,
    parent_id uuid,
    seq bigint NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    resolved boolean DEFAULT false NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL,
    author threadline.identifier NOT NULL,
    body text NOT NULL,
    extras json,
    metadata jsonb,
    terms text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: consumer_cursors; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.consumer_cursors (
    workspace threadline.identifier NOT NULL,
    consumer threadline.identifier NOT NULL,
    member threadline.identifier DEFAULT ''::text NOT NULL,
    "position" bigint NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    paused_at timestamp with time zone,
    resumed boolean DEFAULT false NOT NULL
);


--
-- Name: consumers; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.consumers (
    consumer threadline.identifier NOT NULL
);


--
-- Name: follows; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.follows (
    workspace threadline.identifier NOT NULL,
    resource_key uuid NOT NULL,
    target uuid NOT NULL,
    subject threadline.identifier NOT NULL,
    state text NOT NULL,
    since bigint NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL
);


--
-- Name: github_actors; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_actors (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_comments; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_comments (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_connections; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_connections (
    workspace threadline.identifier NOT NULL,
    sealed jsonb NOT NULL
);


--
-- Name: github_enrichment; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_enrichment (
    workspace threadline.identifier NOT NULL,
    "table" threadline.identifier NOT NULL,
    id threadline.identifier NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    active_at timestamp(3) with time zone NOT NULL,
    retry_at timestamp(3) with time zone,
    failures integer DEFAULT 0 NOT NULL
);


--
-- Name: github_events; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_events (
    workspace threadline.identifier NOT NULL,
    seq bigint NOT NULL,
    received_at timestamp(3) with time zone NOT NULL,
    retry_at timestamp(3) with time zone,
    repository_id bigint,
    delivery_id threadline.identifier NOT NULL,
    type text NOT NULL,
    status text NOT NULL,
    errors json,
    texts text[] COLLATE pg_catalog."C",
    payload text NOT NULL
);


--
-- Name: github_items; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_items (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_ledgers; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_ledgers (
    credential threadline.identifier NOT NULL,
    "limit" bigint NOT NULL,
    remaining bigint NOT NULL,
    polling integer NOT NULL,
    enrichment integer NOT NULL,
    reset_at bigint NOT NULL,
    blocked_until bigint NOT NULL,
    busy_until bigint NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT github_ledgers_enrichment_check CHECK ((enrichment >= 0)),
    CONSTRAINT github_ledgers_limit_check CHECK (("limit" >= 0)),
    CONSTRAINT github_ledgers_polling_check CHECK ((polling >= 0)),
    CONSTRAINT github_ledgers_remaining_check CHECK ((remaining >= 0))
)
WITH (fillfactor='50');


--
-- Name: github_links; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_links (
    workspace threadline.identifier NOT NULL,
    resource_key uuid NOT NULL,
    item threadline.identifier NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL
);


--
-- Name: github_mirrors; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_mirrors (
    workspace threadline.identifier NOT NULL,
    head bigint DEFAULT 0 NOT NULL,
    generation integer,
    editions jsonb DEFAULT '{}'::jsonb NOT NULL,
    last_edition integer DEFAULT 0 NOT NULL,
    draft integer,
    deliveries jsonb DEFAULT '{"applied": 0, "ignored": 0, "pending": 0, "duplicate": 0, "quarantined": 0}'::jsonb NOT NULL,
    removed jsonb DEFAULT '[]'::jsonb NOT NULL
)
WITH (fillfactor='50');


--
-- Name: github_pushes; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_pushes (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_quarantine; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_quarantine (
    workspace threadline.identifier NOT NULL,
    hash threadline.identifier NOT NULL,
    occurrences integer DEFAULT 1 NOT NULL,
    first_seen_at timestamp(3) with time zone NOT NULL,
    last_seen_at timestamp(3) with time zone NOT NULL,
    type text NOT NULL,
    delivery_id threadline.identifier,
    reason text NOT NULL,
    texts text[] COLLATE pg_catalog."C",
    body bytea NOT NULL
);


--
-- Name: github_replays; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_replays (
    workspace threadline.identifier NOT NULL,
    id uuid NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    generation integer NOT NULL,
    due_at timestamp with time zone,
    lease uuid,
    run json NOT NULL
);


--
-- Name: github_repositories; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_repositories (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_runs; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_runs (
    workspace threadline.identifier NOT NULL,
    id uuid NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    run jsonb NOT NULL
);


--
-- Name: github_sightings; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_sightings (
    workspace threadline.identifier NOT NULL,
    key threadline.identifier NOT NULL,
    type threadline.identifier NOT NULL,
    digest text NOT NULL,
    sweep_mark bigint
)
WITH (fillfactor='90');


--
-- Name: github_sources; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_sources (
    workspace threadline.identifier NOT NULL,
    repository_id bigint NOT NULL,
    next_poll_at timestamp(3) with time zone NOT NULL,
    lease uuid,
    leased_until timestamp with time zone,
    source json NOT NULL,
    cursors json DEFAULT '{"streams": {}}'::json NOT NULL,
    asked json
)
WITH (fillfactor='50');


--
-- Name: github_tallies; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_tallies (
    workspace threadline.identifier NOT NULL,
    edition integer NOT NULL,
    id threadline.identifier NOT NULL,
    parent threadline.identifier,
    created_at timestamp(3) with time zone,
    seq bigint,
    "row" json NOT NULL
)
WITH (fillfactor='90');


--
-- Name: github_tasks; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.github_tasks (
    workspace threadline.identifier NOT NULL,
    repository_id bigint NOT NULL,
    number bigint NOT NULL,
    what threadline.identifier NOT NULL,
    final_from bigint
);


--
-- Name: import_trials; Type: TABLE; Schema: threadline; Owner: -
--

CREATE UNLOGGED TABLE threadline.import_trials (
    workspace threadline.identifier NOT NULL,
    trial uuid NOT NULL,
    id uuid NOT NULL,
    comment json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: members; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.members (
    workspace threadline.identifier NOT NULL,
    subject threadline.identifier NOT NULL,
    as_of bigint NOT NULL,
    name text,
    picture text,
    agent boolean,
    sort_name text NOT NULL COLLATE pg_catalog."C",
    terms text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='90');


--
-- Name: migrations; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.migrations (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);


--
-- Name: migrations_lock; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.migrations_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);


--
-- Name: notifications; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.notifications (
    workspace threadline.identifier NOT NULL,
    comment_id uuid NOT NULL,
    recipient threadline.identifier NOT NULL,
    id bigint NOT NULL,
    resource_key uuid NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    read_at timestamp(3) with time zone,
    kind text NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL
);


--
-- Name: readers; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.readers (
    workspace threadline.identifier NOT NULL,
    resource_key uuid NOT NULL,
    subject threadline.identifier NOT NULL,
    authored integer DEFAULT 0 NOT NULL,
    read integer DEFAULT 0 NOT NULL,
    marker_at timestamp(3) with time zone,
    marker_seq bigint
)
WITH (fillfactor='90');


--
-- Name: receipts; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.receipts (
    workspace threadline.identifier NOT NULL,
    key uuid NOT NULL,
    fingerprint text NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: reply_counts; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.reply_counts (
    workspace threadline.identifier NOT NULL,
    root_id uuid NOT NULL,
    replies integer NOT NULL
)
WITH (fillfactor='90');


--
-- Name: resources; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.resources (
    workspace threadline.identifier NOT NULL,
    key uuid NOT NULL,
    comments integer DEFAULT 0 NOT NULL,
    unresolved integer DEFAULT 0 NOT NULL,
    last_at timestamp(3) with time zone,
    last_seq bigint,
    clock timestamp(3) with time zone,
    resource_type text NOT NULL,
    resource_id text NOT NULL,
    title text,
    url text
);


--
-- Name: revisions; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.revisions (
    workspace threadline.identifier NOT NULL,
    comment_id uuid NOT NULL,
    version integer NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    body text NOT NULL
);


--
-- Name: unread_counts; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.unread_counts (
    workspace threadline.identifier NOT NULL,
    recipient threadline.identifier NOT NULL,
    unread integer NOT NULL
)
WITH (fillfactor='70');


--
-- Name: unread_counts_by_resource; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.unread_counts_by_resource (
    workspace threadline.identifier NOT NULL,
    recipient threadline.identifier NOT NULL,
    resource_key uuid NOT NULL,
    resource_type text NOT NULL,
    resource_id text NOT NULL,
    unread integer NOT NULL
)
WITH (fillfactor='90');


--
-- Name: webhook_attempts; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.webhook_attempts (
    workspace threadline.identifier NOT NULL,
    webhook_id uuid NOT NULL,
    seq bigint NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    duration_ms integer NOT NULL,
    status integer,
    kind text NOT NULL,
    error text
);


--
-- Name: webhooks; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.webhooks (
    workspace threadline.identifier NOT NULL,
    id uuid NOT NULL,
    created_at timestamp(3) with time zone NOT NULL,
    url text NOT NULL,
    events text[] NOT NULL,
    sealed_secret text NOT NULL,
    previous jsonb
);


--
-- Name: workspaces; Type: TABLE; Schema: threadline; Owner: -
--

CREATE TABLE threadline.workspaces (
    workspace threadline.identifier NOT NULL,
    head bigint DEFAULT 0 NOT NULL,
    bars_version integer DEFAULT 0 NOT NULL,
    deleted_at timestamp with time zone,
    emptied boolean DEFAULT false NOT NULL
)
WITH (fillfactor='50');


--
-- Data for Name: activities; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.activities VALUES
	('acme', '019421bc-bbcf-7a1a-9701-7d38b13ad281', '20f984af-c781-bb95-5032-7c3297e4691f', 58, '2025-01-01 12:00:04.559+00', 'run', 'threads', 'published', 'bo', 'published version 3'),
	('acme', '019421bc-bbd9-7d43-8641-341fb7f96d49', '20f984af-c781-bb95-5032-7c3297e4691f', 59, '2020-02-29 01:00:00+00', 'run', 'threads', 'created', NULL, '作成'),
	('acme', '019421bc-c557-7ef7-b0c1-7448f69c5798', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 280, '2025-01-01 12:00:06.999+00', 'run', 'leavers', 'assigned', 'leaver-2', 'took this on'),
	('acme', '019421bc-c496-79d8-890f-d6cfea8bef6f', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 254, '2025-01-01 12:00:06.806+00', 'run', 'leavers', 'assigned', NULL, 'took this on'),
	('acme', '019421bc-c729-7991-b8a1-a4932fed0357', '5781b917-a8d6-251f-6177-ff27cc31cbda', 307, '2025-01-01 12:00:07.465+00', 'run', 'keys', 'ran', NULL, 'Once'),
	('βeta', '019421bc-d0c3-70ae-8971-a51a431409a3', '5781b917-a8d6-251f-6177-ff27cc31cbda', 19, '2025-01-01 12:00:09.923+00', 'run', 'keys', 'ran', NULL, 'Once');


--
-- Data for Name: bars; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.bars VALUES
	('acme', 'b5bda49a-6393-1678-3c35-391f9fe807b3', false, '2025-01-01 12:00:07.183+00'),
	('acme', '225ed656-2f68-87b1-074b-9d0908100afe', true, NULL),
	('acme', '3d30f595-070e-858a-9573-e432377bea27', false, NULL);


--
-- Data for Name: changes; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.changes VALUES
	('acme', 1, '2025-01-01 12:00:03.705+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "ana"}'),
	('acme', 2, '2025-01-01 12:00:03.705+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "bo"}'),
	('acme', 3, '2025-01-01 12:00:03.705+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "auth0|42"}'),
	('acme', 4, '2025-01-01 12:00:03.772+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "cy"}'),
	('acme', 5, '2025-01-01 12:00:03.824+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "build-bot"}'),
	('acme', 6, '2025-01-01 12:00:03.869+00', 'resource.described', 'host', NULL, 'run', 'threads', NULL, NULL, NULL),
	('acme', 7, '2025-01-01 12:00:03.921+00', 'resource.described', 'host', NULL, 'dataset', 'acme/データ:1', NULL, NULL, NULL),
	('acme', 8, '2025-01-01 12:00:03.946+00', 'resource.described', 'host', NULL, 'run', 'described', NULL, NULL, NULL),
	('acme', 9, '2025-01-01 12:00:04.037+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"mentioned": ["bo"]}'),
	('acme', 10, '2025-01-01 12:00:04.074+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-b9ea-75e6-a7b3-308750ccf173', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 11, '2025-01-01 12:00:04.037+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 12, '2025-01-01 12:00:04.074+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-b9ea-75e6-a7b3-308750ccf173', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 13, '2025-01-01 12:00:04.115+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-ba13-7212-aaab-f4496fad67db', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 14, '2025-01-01 12:00:04.151+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-ba37-79c6-ad5d-5493d10459db', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 15, '2025-01-01 12:00:04.166+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-ba46-7718-b7c1-58ff374fb23f', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 16, '2025-01-01 12:00:04.192+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-ba61-77ff-8d63-4afe62ffe344', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 17, '2025-01-01 12:00:04.115+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-ba13-7212-aaab-f4496fad67db', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 18, '2025-01-01 12:00:04.151+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-ba37-79c6-ad5d-5493d10459db', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 19, '2025-01-01 12:00:04.166+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-ba46-7718-b7c1-58ff374fb23f', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 20, '2025-01-01 12:00:04.209+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-ba71-7d28-9c56-251d8eacdcca', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 21, '2025-01-01 12:00:04.223+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-ba7f-7986-b59d-7386fcedbd1c', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 22, '2025-01-01 12:00:04.237+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-ba8d-752e-a83f-821771d702ec', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 23, '2025-01-01 12:00:04.252+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-ba9c-798c-8d0d-09f989c2d6bb', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 24, '2025-01-01 12:00:04.265+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-baa9-7aef-9bad-d8f0ea5d6c39', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 25, '2025-01-01 12:00:04.285+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-babd-720c-a699-758c2b5fad2b', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 26, '2025-01-01 12:00:04.192+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-ba61-77ff-8d63-4afe62ffe344', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 27, '2025-01-01 12:00:04.209+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-ba71-7d28-9c56-251d8eacdcca', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 28, '2025-01-01 12:00:04.223+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-ba7f-7986-b59d-7386fcedbd1c', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 29, '2025-01-01 12:00:04.237+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-ba8d-752e-a83f-821771d702ec', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 30, '2025-01-01 12:00:04.252+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-ba9c-798c-8d0d-09f989c2d6bb', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 31, '2025-01-01 12:00:04.265+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-baa9-7aef-9bad-d8f0ea5d6c39', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 32, '2025-01-01 12:00:04.295+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bac7-7ab2-991a-8c9d1adc3f76', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 33, '2025-01-01 12:00:04.313+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bad9-73f0-81cd-6fe40dc3e1ea', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 34, '2025-01-01 12:00:04.326+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bae6-755e-84a2-f2797151bacf', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 35, '2025-01-01 12:00:04.338+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-baf2-7bf5-ac35-b06f722b5f93', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 36, '2025-01-01 12:00:04.354+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bb02-7d09-897f-b31f6bb56e97', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 37, '2025-01-01 12:00:04.368+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bb10-7faa-a8eb-feacf0e11d81', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 38, '2025-01-01 12:00:04.381+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bb1d-7f2a-8dc5-cbf3667aa3cb', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 39, '2025-01-01 12:00:04.285+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-babd-720c-a699-758c2b5fad2b', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 40, '2025-01-01 12:00:04.295+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bac7-7ab2-991a-8c9d1adc3f76', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 41, '2025-01-01 12:00:04.313+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-bad9-73f0-81cd-6fe40dc3e1ea', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 42, '2025-01-01 12:00:04.326+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bae6-755e-84a2-f2797151bacf', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 43, '2025-01-01 12:00:04.338+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-baf2-7bf5-ac35-b06f722b5f93', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 44, '2025-01-01 12:00:04.354+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bb02-7d09-897f-b31f6bb56e97', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 45, '2025-01-01 12:00:04.368+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-bb10-7faa-a8eb-feacf0e11d81', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 46, '2025-01-01 12:00:04.405+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bb35-7c84-ae60-288ec21460ae', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 47, '2025-01-01 12:00:04.422+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bb46-78fe-b662-53408f77e21f', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 48, '2025-01-01 12:00:04.432+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bb50-7f3b-b615-cbada010a22f', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 49, '2025-01-01 12:00:04.443+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bb5b-782a-b0d5-0e33f31c2235', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL),
	('acme', 50, '2025-01-01 12:00:04.487+00', 'comment.edited', 'ana', NULL, 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, NULL),
	('acme', 51, '2025-01-01 12:00:04.381+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bb1d-7f2a-8dc5-cbf3667aa3cb', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 52, '2025-01-01 12:00:04.405+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-bb35-7c84-ae60-288ec21460ae', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 53, '2025-01-01 12:00:04.422+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bb46-78fe-b662-53408f77e21f', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 54, '2025-01-01 12:00:04.432+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-bb50-7f3b-b615-cbada010a22f', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 55, '2025-01-01 12:00:04.443+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bb5b-782a-b0d5-0e33f31c2235', '019421bc-b9c5-7557-94a9-3cf5222ed784', '{"notificationKind": "comment_reply"}'),
	('acme', 56, '2025-01-01 12:00:04.518+00', 'comment.edited', 'ana', NULL, 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"mentioned": ["cy"]}'),
	('acme', 57, '2025-01-01 12:00:04.543+00', 'comment.edited', 'ana', NULL, 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"mentioned": ["auth0|42"]}'),
	('acme', 62, '2025-01-01 12:00:04.604+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bbfc-752b-ac69-744d7f1e20bd', NULL, NULL),
	('acme', 58, '2025-01-01 12:00:04.559+00', 'activity.created', 'host', NULL, 'run', 'threads', NULL, NULL, '{"activityId": "019421bc-bbcf-7a1a-9701-7d38b13ad281"}'),
	('acme', 59, '2025-01-01 12:00:04.569+00', 'activity.created', 'host', NULL, 'run', 'threads', NULL, NULL, '{"activityId": "019421bc-bbd9-7d43-8641-341fb7f96d49"}'),
	('acme', 67, '2025-01-01 12:00:04.632+00', 'notification.created', 'cy', 'bo', 'run', 'threads', '019421bc-bc18-7457-8cb8-9b1993772ef7', '019421bc-bbfc-752b-ac69-744d7f1e20bd', '{"notificationKind": "comment_reply"}'),
	('acme', 68, '2025-01-01 12:00:04.669+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', '019421bc-bbfc-752b-ac69-744d7f1e20bd', '{"notificationKind": "comment_reply"}'),
	('acme', 69, '2025-01-01 12:00:04.669+00', 'notification.created', 'ana', 'cy', 'run', 'threads', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', '019421bc-bbfc-752b-ac69-744d7f1e20bd', '{"notificationKind": "comment_reply"}'),
	('acme', 70, '2025-01-01 12:00:04.712+00', 'comment.resolved', 'bo', NULL, 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, NULL),
	('acme', 71, '2025-01-01 12:00:04.731+00', 'comment.reopened', 'cy', NULL, 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, NULL),
	('acme', 72, '2025-01-01 12:00:04.755+00', 'comment.edited', 'cy', NULL, 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, '{"mentioned": ["nobody-known"]}'),
	('acme', 73, '2025-01-01 12:00:04.778+00', 'revisions.purged', 'cy', NULL, 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, NULL),
	('acme', 74, '2025-01-01 12:00:04.755+00', 'notification.created', 'cy', 'nobody-known', 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 79, '2025-01-01 12:00:04.869+00', 'comment.created', 'build-bot', NULL, 'dataset', 'acme/データ:1', '019421bc-bd05-7838-a603-60c52b3f09e8', NULL, '{"mentioned": ["cy"]}'),
	('acme', 110, '2025-01-01 12:00:05.288+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-20"}'),
	('acme', 111, '2025-01-01 12:00:05.291+00', 'reaction.added', 'fan-20', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 114, '2025-01-01 12:00:05.346+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-04"}'),
	('acme', 115, '2025-01-01 12:00:05.35+00', 'reaction.added', 'fan-04', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 120, '2025-01-01 12:00:05.417+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-25"}'),
	('acme', 121, '2025-01-01 12:00:05.421+00', 'reaction.added', 'fan-25', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 124, '2025-01-01 12:00:05.468+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-09"}'),
	('acme', 125, '2025-01-01 12:00:05.474+00', 'reaction.added', 'fan-09', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 126, '2025-01-01 12:00:05.492+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-16"}'),
	('acme', 127, '2025-01-01 12:00:05.494+00', 'reaction.added', 'fan-16', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 128, '2025-01-01 12:00:05.516+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-23"}'),
	('acme', 129, '2025-01-01 12:00:05.522+00', 'reaction.added', 'fan-23', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 130, '2025-01-01 12:00:05.542+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-30"}'),
	('acme', 131, '2025-01-01 12:00:05.551+00', 'reaction.added', 'fan-30', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 132, '2025-01-01 12:00:05.565+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-07"}'),
	('acme', 133, '2025-01-01 12:00:05.57+00', 'reaction.added', 'fan-07', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 134, '2025-01-01 12:00:05.588+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-14"}'),
	('acme', 135, '2025-01-01 12:00:05.592+00', 'reaction.added', 'fan-14', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 136, '2025-01-01 12:00:05.61+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-21"}'),
	('acme', 137, '2025-01-01 12:00:05.613+00', 'reaction.added', 'fan-21', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 138, '2025-01-01 12:00:05.643+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-28"}'),
	('acme', 139, '2025-01-01 12:00:05.647+00', 'reaction.added', 'fan-28', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 140, '2025-01-01 12:00:05.665+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-05"}'),
	('acme', 141, '2025-01-01 12:00:05.669+00', 'reaction.added', 'fan-05', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 157, '2025-01-01 12:00:05.914+00', 'reaction.added', 'ana', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 158, '2025-01-01 12:00:05.943+00', 'reaction.added', 'bo', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 159, '2025-01-01 12:00:05.957+00', 'reaction.removed', 'cy', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 160, '2025-01-01 12:00:05.968+00', 'reaction.added', 'cy', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 161, '2025-01-01 12:00:05.976+00', 'reaction.removed', 'ana', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 162, '2025-01-01 12:00:05.985+00', 'reaction.added', 'ana', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 163, '2025-01-01 12:00:05.997+00', 'comment.created', 'ana', NULL, 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, '{"mentioned": ["mentioned"]}'),
	('acme', 167, '2025-01-01 12:00:06.046+00', 'follow.changed', 'cy', 'cy', 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, NULL),
	('acme', 168, '2025-01-01 12:00:06.059+00', 'follow.changed', 'cy', 'cy', 'run', 'follows', NULL, NULL, NULL),
	('acme', 169, '2025-01-01 12:00:06.069+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "follows-resource"}'),
	('acme', 170, '2025-01-01 12:00:06.071+00', 'follow.changed', 'follows-resource', 'follows-resource', 'run', 'follows', NULL, NULL, NULL),
	('acme', 171, '2025-01-01 12:00:06.081+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "follows-thread"}'),
	('acme', 172, '2025-01-01 12:00:06.084+00', 'follow.changed', 'follows-thread', 'follows-thread', 'run', 'follows', NULL, NULL, NULL),
	('acme', 173, '2025-01-01 12:00:06.089+00', 'follow.changed', 'follows-thread', 'follows-thread', 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, NULL),
	('acme', 279, '2025-01-01 12:00:06.987+00', 'resource.read', 'leaver-2', 'leaver-2', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 280, '2025-01-01 12:00:06.999+00', 'activity.created', 'host', NULL, 'run', 'leavers', NULL, NULL, '{"activityId": "019421bc-c557-7ef7-b0c1-7448f69c5798"}'),
	('acme', 282, '2025-01-01 12:00:07.015+00', 'notification.created', 'bo', 'cy', 'view', '1', '019421bc-c567-78e4-b8d3-ef64816888bf', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 312, '2025-01-01 12:00:07.65+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 314, '2025-01-01 12:00:07.71+00', 'github.updated', NULL, NULL, 'github', '1/2', NULL, NULL, '{"githubItem": "1/2"}'),
	('acme', 315, '2025-01-01 12:00:07.739+00', 'github.updated', NULL, NULL, 'github', '1/2', NULL, NULL, '{"githubItem": "1/2"}'),
	('acme', 316, '2025-01-01 12:00:07.777+00', 'github.updated', NULL, NULL, 'github', '1/2', NULL, NULL, '{"githubItem": "1/2"}'),
	('acme', 318, '2025-01-01 12:00:07.833+00', 'github.updated', NULL, NULL, 'github', '1/3', NULL, NULL, '{"githubItem": "1/3"}'),
	('acme', 319, '2025-01-01 12:00:07.848+00', 'github.updated', NULL, NULL, 'github', '2/1', NULL, NULL, '{"githubItem": "2/1"}'),
	('acme', 320, '2025-01-01 12:00:07.865+00', 'github.updated', NULL, NULL, 'github', '3/1', NULL, NULL, '{"githubItem": "3/1"}'),
	('acme', 321, '2025-01-01 12:00:07.974+00', 'github.linked', 'bo', NULL, 'run', 'github', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 322, '2025-01-01 12:00:07.998+00', 'github.linked', 'bo', NULL, 'run', 'github', NULL, NULL, '{"githubItem": "1/2"}'),
	('acme', 323, '2025-01-01 12:00:08.01+00', 'comment.created', 'bo', NULL, 'run', 'github', '019421bc-c94a-7a06-b9ec-e6ed8fa0dca1', NULL, NULL),
	('acme', 326, '2025-01-01 12:00:09.523+00', 'comment.created', 'bo', NULL, 'view', '1', '019421bc-cf33-7dcd-9c86-d805d3bd8623', NULL, '{"mentioned": ["cy"]}'),
	('βeta', 5, '2025-01-01 12:00:09.771+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "cy"}'),
	('βeta', 6, '2025-01-01 12:00:09.774+00', 'reaction.added', 'cy', NULL, 'run', 'threads', '019421bc-d00c-7487-912f-5c9b440075a6', NULL, NULL),
	('βeta', 7, '2025-01-01 12:00:09.793+00', 'resource.read', 'ana', 'ana', 'run', 'threads', NULL, NULL, NULL),
	('βeta', 9, '2025-01-01 12:00:09.74+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-d00c-7487-912f-5c9b440075a6', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 60, '2025-01-01 12:00:04.518+00', 'notification.created', 'ana', 'cy', 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 61, '2025-01-01 12:00:04.543+00', 'notification.created', 'ana', 'auth0|42', 'run', 'threads', '019421bc-b9c5-7557-94a9-3cf5222ed784', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 63, '2025-01-01 12:00:04.632+00', 'comment.created', 'cy', NULL, 'run', 'threads', '019421bc-bc18-7457-8cb8-9b1993772ef7', '019421bc-bbfc-752b-ac69-744d7f1e20bd', NULL),
	('acme', 64, '2025-01-01 12:00:04.655+00', 'comment.resolved', 'cy', NULL, 'run', 'threads', '019421bc-bbfc-752b-ac69-744d7f1e20bd', NULL, NULL),
	('acme', 65, '2025-01-01 12:00:04.669+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', '019421bc-bbfc-752b-ac69-744d7f1e20bd', NULL),
	('acme', 106, '2025-01-01 12:00:05.207+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-06"}'),
	('acme', 107, '2025-01-01 12:00:05.21+00', 'reaction.added', 'fan-06', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 108, '2025-01-01 12:00:05.251+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-13"}'),
	('acme', 109, '2025-01-01 12:00:05.258+00', 'reaction.added', 'fan-13', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 204, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'ana', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 205, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'bo', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 206, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'follows-resource', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 207, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'follows-thread', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 208, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'mentioned', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 209, '2025-01-01 12:00:06.236+00', 'notification.created', 'di', 'mentioned-by-edit', 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 210, '2025-01-01 12:00:06.254+00', 'notification.created', 'ana', 'bo', 'run', 'counts', '019421bc-c26e-7890-9dbf-06352bb064e9', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 211, '2025-01-01 12:00:06.254+00', 'notification.created', 'ana', 'cy', 'run', 'counts', '019421bc-c26e-7890-9dbf-06352bb064e9', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 212, '2025-01-01 12:00:06.264+00', 'notification.created', 'bo', 'ana', 'run', 'counts', '019421bc-c278-7229-82e3-f30c87d6f9a1', '019421bc-c26e-7890-9dbf-06352bb064e9', '{"notificationKind": "comment_reply"}'),
	('acme', 213, '2025-01-01 12:00:06.264+00', 'notification.created', 'bo', 'cy', 'run', 'counts', '019421bc-c278-7229-82e3-f30c87d6f9a1', '019421bc-c26e-7890-9dbf-06352bb064e9', '{"notificationKind": "comment_reply"}'),
	('acme', 214, '2025-01-01 12:00:06.283+00', 'notification.created', 'bo', 'ana', 'run', 'counts', '019421bc-c28b-7a10-861b-c6ae6e2a9205', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 262, '2025-01-01 12:00:06.912+00', 'reaction.added', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, NULL),
	('acme', 264, '2025-01-01 12:00:06.844+00', 'notification.created', 'leaver-2', 'ana', 'run', 'leavers', '019421bc-c4b0-71dd-8baa-b22e25fc258a', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 265, '2025-01-01 12:00:06.859+00', 'notification.created', 'bo', 'ana', 'run', 'leavers', '019421bc-c4cb-75fb-9f71-a736f4facdbd', '019421bc-c4b0-71dd-8baa-b22e25fc258a', '{"notificationKind": "comment_reply"}'),
	('acme', 267, '2025-01-01 12:00:06.859+00', 'notification.created', 'bo', 'leaver-2', 'run', 'leavers', '019421bc-c4cb-75fb-9f71-a736f4facdbd', '019421bc-c4b0-71dd-8baa-b22e25fc258a', '{"notificationKind": "comment_reply"}'),
	('acme', 270, '2025-01-01 12:00:06.887+00', 'notification.created', 'ana', 'leaver-2', 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 271, '2025-01-01 12:00:06.887+00', 'notification.created', 'ana', 'bo', 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 272, '2025-01-01 12:00:06.896+00', 'notification.created', 'leaver-2', 'ana', 'run', 'leavers', '019421bc-c4f0-7039-919a-a4574e53a4a0', '019421bc-c4e7-7f8d-8653-963d2e0d5586', '{"notificationKind": "comment_reply"}'),
	('acme', 273, '2025-01-01 12:00:06.896+00', 'notification.created', 'leaver-2', 'bo', 'run', 'leavers', '019421bc-c4f0-7039-919a-a4574e53a4a0', '019421bc-c4e7-7f8d-8653-963d2e0d5586', '{"notificationKind": "comment_reply"}'),
	('acme', 275, '2025-01-01 12:00:06.928+00', 'reaction.added', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, NULL),
	('acme', 276, '2025-01-01 12:00:06.947+00', 'reaction.added', 'bo', NULL, 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, NULL),
	('acme', 277, '2025-01-01 12:00:06.96+00', 'comment.resolved', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, NULL),
	('acme', 278, '2025-01-01 12:00:06.97+00', 'follow.changed', 'leaver-2', 'leaver-2', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 283, '2025-01-01 12:00:07.154+00', 'inbox.changed', NULL, 'cy', 'view', '1', NULL, NULL, NULL),
	('acme', 284, '2025-01-01 12:00:07.154+00', 'comment.deleted', 'bo', NULL, 'view', '1', '019421bc-c567-78e4-b8d3-ef64816888bf', NULL, NULL),
	('acme', 286, '2025-01-01 12:00:07.183+00', 'inbox.changed', NULL, 'ana', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 287, '2025-01-01 12:00:07.183+00', 'inbox.changed', NULL, 'bo', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 288, '2025-01-01 12:00:07.183+00', 'comment.deleted', 'host', NULL, 'run', 'leavers', '019421bc-c418-7abc-b2e7-4c1cd970f68b', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL),
	('acme', 289, '2025-01-01 12:00:07.183+00', 'comment.deleted', 'host', NULL, 'run', 'leavers', '019421bc-c3f9-7ee7-9553-b302c31e229f', NULL, NULL),
	('acme', 290, '2025-01-01 12:00:07.183+00', 'inbox.changed', NULL, 'ana', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 291, '2025-01-01 12:00:07.183+00', 'comment.redacted', 'host', NULL, 'run', 'leavers', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', NULL, NULL),
	('acme', 292, '2025-01-01 12:00:07.183+00', 'comment.redacted', 'host', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, NULL),
	('acme', 263, '2025-01-01 12:00:06.832+00', 'notification.created', 'leaver-2', '[erased]', 'run', 'leavers', '019421bc-c4b0-71dd-8baa-b22e25fc258a', NULL, '{"notificationKind": "comment_created"}'),
	('acme', 266, '2025-01-01 12:00:06.859+00', 'notification.created', 'bo', '[erased]', 'run', 'leavers', '019421bc-c4cb-75fb-9f71-a736f4facdbd', '019421bc-c4b0-71dd-8baa-b22e25fc258a', '{"notificationKind": "comment_reply"}'),
	('acme', 268, '2025-01-01 12:00:06.878+00', 'notification.created', 'leaver-2', '[erased]', 'run', 'leavers', '019421bc-c4de-7075-b263-b6a5deb16303', NULL, '{"notificationKind": "comment_created"}'),
	('acme', 269, '2025-01-01 12:00:06.887+00', 'notification.created', 'ana', '[erased]', 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, '{"notificationKind": "comment_created"}'),
	('acme', 274, '2025-01-01 12:00:06.896+00', 'notification.created', 'leaver-2', '[erased]', 'run', 'leavers', '019421bc-c4f0-7039-919a-a4574e53a4a0', '019421bc-c4e7-7f8d-8653-963d2e0d5586', '{"notificationKind": "comment_reply"}'),
	('acme', 285, '2025-01-01 12:00:07.183+00', 'member.erased', 'host', NULL, NULL, NULL, NULL, NULL, '{"member": "[erased]"}'),
	('acme', 293, '2025-01-01 12:00:07.25+00', 'member.deactivated', 'host', NULL, NULL, NULL, NULL, NULL, '{"member": "di"}'),
	('acme', 66, '2025-01-01 12:00:04.69+00', 'comment.created', 'cy', NULL, 'run', 'threads', '019421bc-bc52-7058-b9d8-0344e56b03bf', NULL, NULL),
	('acme', 75, '2025-01-01 12:00:04.791+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-bcb7-70a6-aa5e-ddb0ef7f9a02', NULL, '{"mentioned": ["ana"]}'),
	('acme', 76, '2025-01-01 12:00:04.803+00', 'comment.created', 'cy', NULL, 'run', 'threads', '019421bc-bcc3-7a36-833e-993b80b42abc', '019421bc-bcb7-70a6-aa5e-ddb0ef7f9a02', NULL),
	('acme', 77, '2025-01-01 12:00:04.815+00', 'comment.deleted', 'bo', NULL, 'run', 'threads', '019421bc-bcc3-7a36-833e-993b80b42abc', '019421bc-bcb7-70a6-aa5e-ddb0ef7f9a02', NULL),
	('acme', 78, '2025-01-01 12:00:04.815+00', 'comment.deleted', 'bo', NULL, 'run', 'threads', '019421bc-bcb7-70a6-aa5e-ddb0ef7f9a02', NULL, NULL),
	('acme', 80, '2025-01-01 12:00:04.869+00', 'notification.created', 'build-bot', 'cy', 'dataset', 'acme/データ:1', '019421bc-bd05-7838-a603-60c52b3f09e8', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 81, '2025-01-01 12:00:04.896+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "guest"}'),
	('acme', 82, '2025-01-01 12:00:04.898+00', 'comment.created', 'guest', NULL, 'dataset', 'acme/データ:1', '019421bc-bd22-75ab-9415-3f5f815f4d84', '019421bc-bd05-7838-a603-60c52b3f09e8', NULL),
	('acme', 83, '2025-01-01 12:00:04.906+00', 'comment.created', 'ana', NULL, 'dataset', 'acme/データ:1', '019421bc-bd2a-7226-8980-de0a5aa6b11e', '019421bc-bd05-7838-a603-60c52b3f09e8', NULL),
	('acme', 84, '2025-01-01 12:00:04.915+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-bd33-7aea-996b-dc7204bf997d', NULL, '{"mentioned": ["guest"]}'),
	('acme', 85, '2025-01-01 12:00:04.926+00', 'comment.created', 'bo', NULL, 'run', 'purged', '019421bc-bd3e-789d-aecb-3733bd6e56d8', NULL, '{"mentioned": ["ana"]}'),
	('acme', 86, '2025-01-01 12:00:04.936+00', 'resource.purged', 'host', NULL, 'run', 'purged', NULL, NULL, NULL),
	('acme', 87, '2025-01-01 12:00:04.954+00', 'comment.created', 'bo', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 88, '2025-01-01 12:00:04.991+00', 'reaction.added', 'cy', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 89, '2025-01-01 12:00:04.898+00', 'notification.created', 'guest', 'build-bot', 'dataset', 'acme/データ:1', '019421bc-bd22-75ab-9415-3f5f815f4d84', '019421bc-bd05-7838-a603-60c52b3f09e8', '{"notificationKind": "comment_reply"}'),
	('acme', 90, '2025-01-01 12:00:04.898+00', 'notification.created', 'guest', 'cy', 'dataset', 'acme/データ:1', '019421bc-bd22-75ab-9415-3f5f815f4d84', '019421bc-bd05-7838-a603-60c52b3f09e8', '{"notificationKind": "comment_reply"}'),
	('acme', 91, '2025-01-01 12:00:04.906+00', 'notification.created', 'ana', 'build-bot', 'dataset', 'acme/データ:1', '019421bc-bd2a-7226-8980-de0a5aa6b11e', '019421bc-bd05-7838-a603-60c52b3f09e8', '{"notificationKind": "comment_reply"}'),
	('acme', 92, '2025-01-01 12:00:04.906+00', 'notification.created', 'ana', 'cy', 'dataset', 'acme/データ:1', '019421bc-bd2a-7226-8980-de0a5aa6b11e', '019421bc-bd05-7838-a603-60c52b3f09e8', '{"notificationKind": "comment_reply"}'),
	('acme', 93, '2025-01-01 12:00:04.906+00', 'notification.created', 'ana', 'guest', 'dataset', 'acme/データ:1', '019421bc-bd2a-7226-8980-de0a5aa6b11e', '019421bc-bd05-7838-a603-60c52b3f09e8', '{"notificationKind": "comment_reply"}'),
	('acme', 94, '2025-01-01 12:00:04.915+00', 'notification.created', 'ana', 'guest', 'run', 'threads', '019421bc-bd33-7aea-996b-dc7204bf997d', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 95, '2025-01-01 12:00:05.032+00', 'reaction.added', 'ana', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 96, '2025-01-01 12:00:05.054+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-01"}'),
	('acme', 97, '2025-01-01 12:00:05.056+00', 'reaction.added', 'fan-01', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 98, '2025-01-01 12:00:05.083+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-08"}'),
	('acme', 99, '2025-01-01 12:00:05.088+00', 'reaction.added', 'fan-08', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 100, '2025-01-01 12:00:05.109+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-15"}'),
	('acme', 101, '2025-01-01 12:00:05.121+00', 'reaction.added', 'fan-15', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 102, '2025-01-01 12:00:05.148+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-22"}'),
	('acme', 103, '2025-01-01 12:00:05.157+00', 'reaction.added', 'fan-22', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 104, '2025-01-01 12:00:05.174+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-29"}'),
	('acme', 105, '2025-01-01 12:00:05.177+00', 'reaction.added', 'fan-29', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 144, '2025-01-01 12:00:05.718+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-19"}'),
	('acme', 145, '2025-01-01 12:00:05.721+00', 'reaction.added', 'fan-19', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 164, '2025-01-01 12:00:06.009+00', 'comment.created', 'bo', NULL, 'run', 'follows', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 165, '2025-01-01 12:00:06.019+00', 'comment.edited', 'bo', NULL, 'run', 'follows', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"mentioned": ["mentioned-by-edit"]}'),
	('acme', 166, '2025-01-01 12:00:06.031+00', 'comment.created', 'cy', NULL, 'run', 'follows', '019421bc-c18f-756e-a2b4-43784435cd4e', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 174, '2025-01-01 12:00:06.1+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "muted-resource"}'),
	('acme', 176, '2025-01-01 12:00:05.997+00', 'notification.created', 'ana', 'mentioned', 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 177, '2025-01-01 12:00:06.009+00', 'notification.created', 'bo', 'ana', 'run', 'follows', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 178, '2025-01-01 12:00:06.009+00', 'notification.created', 'bo', 'mentioned', 'run', 'follows', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 179, '2025-01-01 12:00:06.019+00', 'notification.created', 'bo', 'mentioned-by-edit', 'run', 'follows', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_mention"}'),
	('acme', 180, '2025-01-01 12:00:06.031+00', 'notification.created', 'cy', 'ana', 'run', 'follows', '019421bc-c18f-756e-a2b4-43784435cd4e', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 181, '2025-01-01 12:00:06.031+00', 'notification.created', 'cy', 'bo', 'run', 'follows', '019421bc-c18f-756e-a2b4-43784435cd4e', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 182, '2025-01-01 12:00:06.031+00', 'notification.created', 'cy', 'mentioned', 'run', 'follows', '019421bc-c18f-756e-a2b4-43784435cd4e', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 183, '2025-01-01 12:00:06.031+00', 'notification.created', 'cy', 'mentioned-by-edit', 'run', 'follows', '019421bc-c18f-756e-a2b4-43784435cd4e', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 190, '2025-01-01 12:00:06.182+00', 'comment.deleted', 'withdrew', NULL, 'run', 'follows', '019421bc-c215-7388-9a42-41d3de82b270', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 191, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'ana', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 192, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'bo', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 193, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'follows-resource', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 194, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'follows-thread', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 195, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'mentioned', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 196, '2025-01-01 12:00:06.105+00', 'notification.created', 'muted-resource', 'mentioned-by-edit', 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', '{"notificationKind": "comment_reply"}'),
	('acme', 197, '2025-01-01 12:00:06.229+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "di"}'),
	('acme', 198, '2025-01-01 12:00:06.236+00', 'comment.created', 'di', NULL, 'run', 'follows', '019421bc-c25c-7e0a-800e-1882aaad20e7', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 199, '2025-01-01 12:00:06.254+00', 'comment.created', 'ana', NULL, 'run', 'counts', '019421bc-c26e-7890-9dbf-06352bb064e9', NULL, '{"mentioned": ["bo", "cy"]}'),
	('acme', 200, '2025-01-01 12:00:06.264+00', 'comment.created', 'bo', NULL, 'run', 'counts', '019421bc-c278-7229-82e3-f30c87d6f9a1', '019421bc-c26e-7890-9dbf-06352bb064e9', NULL),
	('acme', 305, '2025-01-01 12:00:07.419+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-c6fb-75dd-b9d5-e9e10f95311e', NULL, NULL),
	('acme', 112, '2025-01-01 12:00:05.311+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-27"}'),
	('acme', 113, '2025-01-01 12:00:05.316+00', 'reaction.added', 'fan-27', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 116, '2025-01-01 12:00:05.368+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-11"}'),
	('acme', 117, '2025-01-01 12:00:05.372+00', 'reaction.added', 'fan-11', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 118, '2025-01-01 12:00:05.391+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-18"}'),
	('acme', 119, '2025-01-01 12:00:05.395+00', 'reaction.added', 'fan-18', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 122, '2025-01-01 12:00:05.447+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-02"}'),
	('acme', 123, '2025-01-01 12:00:05.449+00', 'reaction.added', 'fan-02', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 142, '2025-01-01 12:00:05.694+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-12"}'),
	('acme', 143, '2025-01-01 12:00:05.698+00', 'reaction.added', 'fan-12', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 146, '2025-01-01 12:00:05.741+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-26"}'),
	('acme', 147, '2025-01-01 12:00:05.748+00', 'reaction.added', 'fan-26', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 148, '2025-01-01 12:00:05.768+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-03"}'),
	('acme', 149, '2025-01-01 12:00:05.772+00', 'reaction.added', 'fan-03', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 150, '2025-01-01 12:00:05.803+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-10"}'),
	('acme', 151, '2025-01-01 12:00:05.812+00', 'reaction.added', 'fan-10', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 152, '2025-01-01 12:00:05.83+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-17"}'),
	('acme', 153, '2025-01-01 12:00:05.832+00', 'reaction.added', 'fan-17', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 154, '2025-01-01 12:00:05.856+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "fan-24"}'),
	('acme', 155, '2025-01-01 12:00:05.864+00', 'reaction.added', 'fan-24', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 156, '2025-01-01 12:00:05.879+00', 'reaction.added', 'bo', NULL, 'run', 'reactions', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', NULL, NULL),
	('acme', 175, '2025-01-01 12:00:06.105+00', 'comment.created', 'muted-resource', NULL, 'run', 'follows', '019421bc-c1d9-7172-860c-16b3aac17b0f', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 184, '2025-01-01 12:00:06.115+00', 'follow.changed', 'muted-resource', 'muted-resource', 'run', 'follows', NULL, NULL, NULL),
	('acme', 185, '2025-01-01 12:00:06.125+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "unfollowed"}'),
	('acme', 186, '2025-01-01 12:00:06.127+00', 'follow.changed', 'unfollowed', 'unfollowed', 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, NULL),
	('acme', 187, '2025-01-01 12:00:06.146+00', 'follow.changed', 'unfollowed', 'unfollowed', 'run', 'follows', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL, NULL),
	('acme', 188, '2025-01-01 12:00:06.156+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "withdrew"}'),
	('acme', 189, '2025-01-01 12:00:06.165+00', 'comment.created', 'withdrew', NULL, 'run', 'follows', '019421bc-c215-7388-9a42-41d3de82b270', '019421bc-c16d-754a-9001-21eaa2494c4d', NULL),
	('acme', 201, '2025-01-01 12:00:06.283+00', 'comment.created', 'bo', NULL, 'run', 'counts', '019421bc-c28b-7a10-861b-c6ae6e2a9205', NULL, '{"mentioned": ["ana"]}'),
	('acme', 202, '2025-01-01 12:00:06.292+00', 'comment.created', 'ana', NULL, 'run', 'counts', '019421bc-c294-76a8-bd0a-5b22d91171ca', NULL, NULL),
	('acme', 229, '2025-01-01 12:00:06.54+00', 'inbox.changed', NULL, 'cy', 'run', 'counts', NULL, NULL, NULL),
	('acme', 230, '2025-01-01 12:00:06.54+00', 'resource.read', 'cy', 'cy', 'run', 'counts', NULL, NULL, NULL),
	('acme', 231, '2025-01-01 12:00:06.564+00', 'comment.deleted', 'ana', NULL, 'run', 'counts', '019421bc-c294-76a8-bd0a-5b22d91171ca', NULL, NULL),
	('acme', 232, '2025-01-01 12:00:06.583+00', 'inbox.changed', NULL, 'bo', 'run', 'threads', NULL, NULL, NULL),
	('acme', 233, '2025-01-01 12:00:06.583+00', 'resource.read', 'bo', 'bo', 'run', 'threads', NULL, NULL, NULL),
	('acme', 254, '2025-01-01 12:00:06.806+00', 'activity.created', 'host', NULL, 'run', 'leavers', NULL, NULL, '{"activityId": "019421bc-c496-79d8-890f-d6cfea8bef6f"}'),
	('acme', 255, '2025-01-01 12:00:06.828+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "leaver-2"}'),
	('acme', 256, '2025-01-01 12:00:06.832+00', 'comment.created', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4b0-71dd-8baa-b22e25fc258a', NULL, NULL),
	('acme', 257, '2025-01-01 12:00:06.844+00', 'comment.edited', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4b0-71dd-8baa-b22e25fc258a', NULL, '{"mentioned": ["ana"]}'),
	('acme', 258, '2025-01-01 12:00:06.859+00', 'comment.created', 'bo', NULL, 'run', 'leavers', '019421bc-c4cb-75fb-9f71-a736f4facdbd', '019421bc-c4b0-71dd-8baa-b22e25fc258a', NULL),
	('acme', 259, '2025-01-01 12:00:06.878+00', 'comment.created', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4de-7075-b263-b6a5deb16303', NULL, NULL),
	('acme', 260, '2025-01-01 12:00:06.887+00', 'comment.created', 'ana', NULL, 'run', 'leavers', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL, '{"mentioned": ["leaver-2", "bo"]}'),
	('acme', 261, '2025-01-01 12:00:06.896+00', 'comment.created', 'leaver-2', NULL, 'run', 'leavers', '019421bc-c4f0-7039-919a-a4574e53a4a0', '019421bc-c4e7-7f8d-8653-963d2e0d5586', NULL),
	('acme', 281, '2025-01-01 12:00:07.015+00', 'comment.created', 'bo', NULL, 'view', '1', '019421bc-c567-78e4-b8d3-ef64816888bf', NULL, '{"mentioned": ["cy"]}'),
	('acme', 203, '2025-01-01 12:00:06.308+00', 'comment.created', 'cy', NULL, 'run', 'counts', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', '019421bc-c26e-7890-9dbf-06352bb064e9', NULL),
	('acme', 215, '2025-01-01 12:00:06.327+00', 'comment.created', 'bo', NULL, 'run', 'counts', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', NULL, '{"mentioned": ["ana", "cy"]}'),
	('acme', 216, '2025-01-01 12:00:06.34+00', 'comment.created', 'ana', NULL, 'run', 'counts', '019421bc-c2c4-796d-a6f7-41108ea46b72', '019421bc-c28b-7a10-861b-c6ae6e2a9205', '{"mentioned": ["cy"]}'),
	('acme', 217, '2025-01-01 12:00:06.355+00', 'comment.created', 'bo', NULL, 'view', '1', '019421bc-c2d3-7056-965e-f31517f05390', NULL, '{"mentioned": ["cy"]}'),
	('acme', 218, '2025-01-01 12:00:06.308+00', 'notification.created', 'cy', 'ana', 'run', 'counts', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', '019421bc-c26e-7890-9dbf-06352bb064e9', '{"notificationKind": "comment_reply"}'),
	('acme', 219, '2025-01-01 12:00:06.308+00', 'notification.created', 'cy', 'bo', 'run', 'counts', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', '019421bc-c26e-7890-9dbf-06352bb064e9', '{"notificationKind": "comment_reply"}'),
	('acme', 220, '2025-01-01 12:00:06.327+00', 'notification.created', 'bo', 'ana', 'run', 'counts', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 221, '2025-01-01 12:00:06.327+00', 'notification.created', 'bo', 'cy', 'run', 'counts', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 222, '2025-01-01 12:00:06.34+00', 'notification.created', 'ana', 'bo', 'run', 'counts', '019421bc-c2c4-796d-a6f7-41108ea46b72', '019421bc-c28b-7a10-861b-c6ae6e2a9205', '{"notificationKind": "comment_reply"}'),
	('acme', 223, '2025-01-01 12:00:06.34+00', 'notification.created', 'ana', 'cy', 'run', 'counts', '019421bc-c2c4-796d-a6f7-41108ea46b72', '019421bc-c28b-7a10-861b-c6ae6e2a9205', '{"notificationKind": "comment_mention"}'),
	('acme', 224, '2025-01-01 12:00:06.355+00', 'notification.created', 'bo', 'cy', 'view', '1', '019421bc-c2d3-7056-965e-f31517f05390', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 225, '2025-01-01 12:00:06.448+00', 'inbox.changed', NULL, 'cy', 'view', '1', NULL, NULL, NULL),
	('acme', 226, '2025-01-01 12:00:06.448+00', 'comment.deleted', 'bo', NULL, 'view', '1', '019421bc-c2d3-7056-965e-f31517f05390', NULL, NULL),
	('acme', 227, '2025-01-01 12:00:06.483+00', 'inbox.changed', NULL, 'ana', 'run', 'counts', NULL, NULL, NULL),
	('acme', 228, '2025-01-01 12:00:06.483+00', 'resource.read', 'ana', 'ana', 'run', 'counts', NULL, NULL, NULL),
	('acme', 237, '2025-01-01 12:00:06.64+00', 'comment.created', 'bo', NULL, 'run', 'leavers', '019421bc-c3f0-73fb-b653-63ba93334bef', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', NULL),
	('acme', 244, '2025-01-01 12:00:06.64+00', 'notification.created', 'bo', 'ana', 'run', 'leavers', '019421bc-c3f0-73fb-b653-63ba93334bef', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', '{"notificationKind": "comment_reply"}'),
	('acme', 247, '2025-01-01 12:00:06.662+00', 'notification.created', 'ana', 'bo', 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 250, '2025-01-01 12:00:06.732+00', 'reaction.added', 'bo', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, NULL),
	('acme', 234, '2025-01-01 12:00:06.617+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "[erased]"}'),
	('acme', 235, '2025-01-01 12:00:06.62+00', 'comment.created', '[erased]', NULL, 'run', 'leavers', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', NULL, NULL),
	('acme', 236, '2025-01-01 12:00:06.631+00', 'comment.edited', '[erased]', NULL, 'run', 'leavers', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', NULL, '{"mentioned": ["ana"]}'),
	('acme', 238, '2025-01-01 12:00:06.649+00', 'comment.created', '[erased]', NULL, 'run', 'leavers', '019421bc-c3f9-7ee7-9553-b302c31e229f', NULL, NULL),
	('acme', 239, '2025-01-01 12:00:06.662+00', 'comment.created', 'ana', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, '{"mentioned": ["[erased]", "bo"]}'),
	('acme', 240, '2025-01-01 12:00:06.68+00', 'comment.created', '[erased]', NULL, 'run', 'leavers', '019421bc-c418-7abc-b2e7-4c1cd970f68b', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL),
	('acme', 241, '2025-01-01 12:00:06.691+00', 'reaction.added', '[erased]', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, NULL),
	('acme', 242, '2025-01-01 12:00:06.713+00', 'reaction.added', '[erased]', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, NULL),
	('acme', 243, '2025-01-01 12:00:06.631+00', 'notification.created', '[erased]', 'ana', 'run', 'leavers', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 245, '2025-01-01 12:00:06.64+00', 'notification.created', 'bo', '[erased]', 'run', 'leavers', '019421bc-c3f0-73fb-b653-63ba93334bef', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', '{"notificationKind": "comment_reply"}'),
	('acme', 246, '2025-01-01 12:00:06.662+00', 'notification.created', 'ana', '[erased]', 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 248, '2025-01-01 12:00:06.68+00', 'notification.created', '[erased]', 'ana', 'run', 'leavers', '019421bc-c418-7abc-b2e7-4c1cd970f68b', '019421bc-c406-764a-8b3b-c5b2f44e2e95', '{"notificationKind": "comment_reply"}'),
	('acme', 249, '2025-01-01 12:00:06.68+00', 'notification.created', '[erased]', 'bo', 'run', 'leavers', '019421bc-c418-7abc-b2e7-4c1cd970f68b', '019421bc-c406-764a-8b3b-c5b2f44e2e95', '{"notificationKind": "comment_reply"}'),
	('acme', 251, '2025-01-01 12:00:06.757+00', 'comment.resolved', '[erased]', NULL, 'run', 'leavers', '019421bc-c406-764a-8b3b-c5b2f44e2e95', NULL, NULL),
	('acme', 252, '2025-01-01 12:00:06.776+00', 'follow.changed', '[erased]', '[erased]', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 253, '2025-01-01 12:00:06.791+00', 'resource.read', '[erased]', '[erased]', 'run', 'leavers', NULL, NULL, NULL),
	('acme', 294, '2025-01-01 12:00:07.281+00', 'member.deactivated', 'host', NULL, NULL, NULL, NULL, NULL, '{"member": "cy"}'),
	('acme', 295, '2025-01-01 12:00:07.304+00', 'member.reactivated', 'host', NULL, NULL, NULL, NULL, NULL, '{"member": "cy"}'),
	('acme', 296, '2025-01-01 12:00:07.331+00', 'inbox.changed', NULL, 'ana', NULL, NULL, NULL, NULL, NULL),
	('acme', 297, '2025-01-01 12:00:07.346+00', 'inbox.changed', NULL, 'ana', NULL, NULL, NULL, NULL, NULL),
	('acme', 298, '2025-01-01 12:00:07.361+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-c6c1-7158-8618-6663eb6cfa00', NULL, NULL),
	('acme', 299, '2025-01-01 12:00:07.375+00', 'comment.created', 'cy', NULL, 'run', 'keys', '019421bc-c6cf-7bb6-b58a-47736c5da6ff', NULL, NULL),
	('acme', 300, '2025-01-01 12:00:07.384+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-c6d8-7ec3-80c2-bf8c23714670', NULL, '{"mentioned": ["cy", "ana"]}'),
	('acme', 301, '2025-01-01 12:00:07.395+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-c6e3-752f-ba42-15bf735954f9', NULL, NULL),
	('acme', 302, '2025-01-01 12:00:07.403+00', 'comment.edited', 'bo', NULL, 'run', 'keys', '019421bc-c6e3-752f-ba42-15bf735954f9', NULL, NULL),
	('acme', 303, '2025-01-01 12:00:07.384+00', 'notification.created', 'bo', 'cy', 'run', 'keys', '019421bc-c6d8-7ec3-80c2-bf8c23714670', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 304, '2025-01-01 12:00:07.384+00', 'notification.created', 'bo', 'ana', 'run', 'keys', '019421bc-c6d8-7ec3-80c2-bf8c23714670', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 327, '2025-01-01 12:00:09.523+00', 'notification.created', 'bo', 'cy', 'view', '1', '019421bc-cf33-7dcd-9c86-d805d3bd8623', NULL, '{"notificationKind": "comment_mention"}'),
	('acme', 328, '2025-01-01 12:00:09.667+00', 'inbox.changed', NULL, 'cy', 'view', '1', NULL, NULL, NULL),
	('acme', 329, '2025-01-01 12:00:09.667+00', 'comment.deleted', 'bo', NULL, 'view', '1', '019421bc-cf33-7dcd-9c86-d805d3bd8623', NULL, NULL),
	('βeta', 1, '2025-01-01 12:00:09.732+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "ana"}'),
	('βeta', 2, '2025-01-01 12:00:09.74+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-d00c-7487-912f-5c9b440075a6', NULL, '{"mentioned": ["bo"]}'),
	('βeta', 3, '2025-01-01 12:00:09.75+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "bo"}'),
	('βeta', 4, '2025-01-01 12:00:09.751+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-d017-7792-9ddc-b0e16d00e6bc', '019421bc-d00c-7487-912f-5c9b440075a6', NULL),
	('βeta', 8, '2025-01-01 12:00:09.814+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-d056-74a6-9847-ece706e4514c', NULL, NULL),
	('βeta', 11, '2025-01-01 12:00:09.83+00', 'comment.created', 'cy', NULL, 'run', 'keys', '019421bc-d066-750f-9156-bfeab928ee02', NULL, NULL),
	('βeta', 15, '2025-01-01 12:00:09.895+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-d0a7-702c-b7c9-38eb6f19ef2e', NULL, NULL),
	('βeta', 16, '2025-01-01 12:00:09.908+00', 'comment.deleted', 'bo', NULL, 'run', 'keys', '019421bc-d0a7-702c-b7c9-38eb6f19ef2e', NULL, NULL),
	('βeta', 17, '2025-01-01 12:00:09.852+00', 'notification.created', 'bo', 'cy', 'run', 'keys', '019421bc-d07c-7d66-af39-3a9c728f039b', NULL, '{"notificationKind": "comment_mention"}'),
	('βeta', 18, '2025-01-01 12:00:09.852+00', 'notification.created', 'bo', 'ana', 'run', 'keys', '019421bc-d07c-7d66-af39-3a9c728f039b', NULL, '{"notificationKind": "comment_mention"}'),
	('βeta', 19, '2025-01-01 12:00:09.923+00', 'activity.created', 'host', NULL, 'run', 'keys', NULL, NULL, '{"activityId": "019421bc-d0c3-70ae-8971-a51a431409a3"}'),
	('acme', 306, '2025-01-01 12:00:07.436+00', 'comment.deleted', 'bo', NULL, 'run', 'keys', '019421bc-c6fb-75dd-b9d5-e9e10f95311e', NULL, NULL),
	('acme', 307, '2025-01-01 12:00:07.465+00', 'activity.created', 'host', NULL, 'run', 'keys', NULL, NULL, '{"activityId": "019421bc-c729-7991-b8a1-a4932fed0357"}'),
	('acme', 308, '2025-01-01 12:00:07.54+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 309, '2025-01-01 12:00:07.569+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 310, '2025-01-01 12:00:07.595+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 311, '2025-01-01 12:00:07.62+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 313, '2025-01-01 12:00:07.689+00', 'github.updated', NULL, NULL, 'github', '1/1', NULL, NULL, '{"githubItem": "1/1"}'),
	('acme', 317, '2025-01-01 12:00:07.804+00', 'github.updated', NULL, NULL, 'github', '1/2', NULL, NULL, '{"githubItem": "1/2"}'),
	('acme', 324, '2025-01-01 12:00:08.243+00', 'resource.described', 'host', NULL, 'run', 'webhooks', NULL, NULL, NULL),
	('acme', 325, '2025-01-01 12:00:08.255+00', 'resource.described', 'host', NULL, 'run', 'webhooks', NULL, NULL, NULL),
	('βeta', 21, '2025-01-01 12:00:11.234+00', 'notification.created', 'bo', 'cy', 'view', '1', '019421bc-d5e2-7c80-890f-7eef6e8a4e3f', NULL, '{"notificationKind": "comment_mention"}'),
	('βeta', 22, '2025-01-01 12:00:11.404+00', 'inbox.changed', NULL, 'cy', 'view', '1', NULL, NULL, NULL),
	('βeta', 23, '2025-01-01 12:00:11.404+00', 'comment.deleted', 'bo', NULL, 'view', '1', '019421bc-d5e2-7c80-890f-7eef6e8a4e3f', NULL, NULL),
	('βeta', 10, '2025-01-01 12:00:09.751+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-d017-7792-9ddc-b0e16d00e6bc', '019421bc-d00c-7487-912f-5c9b440075a6', '{"notificationKind": "comment_reply"}'),
	('βeta', 12, '2025-01-01 12:00:09.852+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-d07c-7d66-af39-3a9c728f039b', NULL, '{"mentioned": ["cy", "ana"]}'),
	('βeta', 13, '2025-01-01 12:00:09.867+00', 'comment.created', 'bo', NULL, 'run', 'keys', '019421bc-d08b-738b-8fbe-ed075e7f8500', NULL, NULL),
	('βeta', 14, '2025-01-01 12:00:09.881+00', 'comment.edited', 'bo', NULL, 'run', 'keys', '019421bc-d08b-738b-8fbe-ed075e7f8500', NULL, NULL),
	('βeta', 20, '2025-01-01 12:00:11.234+00', 'comment.created', 'bo', NULL, 'view', '1', '019421bc-d5e2-7c80-890f-7eef6e8a4e3f', NULL, '{"mentioned": ["cy"]}'),
	('lagging', 1, '2025-01-01 12:00:11.723+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "ana"}'),
	('lagging', 2, '2025-01-01 12:00:11.727+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL, '{"mentioned": ["bo"]}'),
	('lagging', 3, '2025-01-01 12:00:11.747+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "bo"}'),
	('lagging', 4, '2025-01-01 12:00:11.749+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-d7e5-7bf6-9a66-c17e39d622a7', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL),
	('lagging', 5, '2025-01-01 12:00:11.764+00', 'member.updated', NULL, NULL, NULL, NULL, NULL, NULL, '{"member": "cy"}'),
	('lagging', 6, '2025-01-01 12:00:11.766+00', 'reaction.added', 'cy', NULL, 'run', 'threads', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL, NULL),
	('lagging', 7, '2025-01-01 12:00:11.776+00', 'resource.read', 'ana', 'ana', 'run', 'threads', NULL, NULL, NULL),
	('lagging', 8, '2025-01-01 12:00:11.79+00', 'comment.created', 'bo', NULL, 'view', '1', '019421bc-d80e-7155-8cf7-7a11c2f7a5de', NULL, '{"mentioned": ["cy"]}'),
	('lagging', 9, '2025-01-01 12:00:11.727+00', 'notification.created', 'ana', 'bo', 'run', 'threads', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL, '{"notificationKind": "comment_mention"}'),
	('lagging', 10, '2025-01-01 12:00:11.749+00', 'notification.created', 'bo', 'ana', 'run', 'threads', '019421bc-d7e5-7bf6-9a66-c17e39d622a7', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', '{"notificationKind": "comment_reply"}'),
	('lagging', 11, '2025-01-01 12:00:11.79+00', 'notification.created', 'bo', 'cy', 'view', '1', '019421bc-d80e-7155-8cf7-7a11c2f7a5de', NULL, '{"notificationKind": "comment_mention"}'),
	('lagging', 12, '2025-01-01 12:00:11.864+00', 'inbox.changed', NULL, 'cy', 'view', '1', NULL, NULL, NULL),
	('lagging', 13, '2025-01-01 12:00:11.864+00', 'comment.deleted', 'bo', NULL, 'view', '1', '019421bc-d80e-7155-8cf7-7a11c2f7a5de', NULL, NULL),
	('lagging', 14, '2025-01-01 12:00:12.026+00', 'comment.created', 'cy', NULL, 'run', 'threads', '019421bc-d8fa-744f-a151-c01dbba8a3ab', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL),
	('lagging', 15, '2025-01-01 12:00:12.054+00', 'comment.created', 'bo', NULL, 'run', 'threads', '019421bc-d916-7d12-8658-bb85fc6d4ca0', NULL, '{"mentioned": ["ana"]}'),
	('lagging', 16, '2025-01-01 12:00:12.069+00', 'comment.edited', 'bo', NULL, 'run', 'threads', '019421bc-d916-7d12-8658-bb85fc6d4ca0', NULL, '{"mentioned": ["cy"]}'),
	('lagging', 17, '2025-01-01 12:00:12.08+00', 'follow.changed', 'bo', 'bo', 'run', 'threads', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL, NULL),
	('lagging', 18, '2025-01-01 12:00:12.099+00', 'comment.created', 'ana', NULL, 'run', 'threads', '019421bc-d943-73a7-ad2f-f76ada4c7055', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', NULL);


--
-- Data for Name: comments; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.comments VALUES
	('acme', '019421bc-b9ea-75e6-a7b3-308750ccf173', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 10, '2025-01-01 12:00:04.074+00', false, 'run', 'threads', 'bo', 'Reply 1', NULL, NULL, 'reply 1 =bo :run #20f984afc781'),
	('acme', '019421bc-ba13-7212-aaab-f4496fad67db', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 13, '2025-01-01 12:00:04.115+00', false, 'run', 'threads', 'ana', 'Reply 2', NULL, NULL, 'reply 2 =ana :run #20f984afc781'),
	('acme', '019421bc-ba37-79c6-ad5d-5493d10459db', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 14, '2025-01-01 12:00:04.151+00', false, 'run', 'threads', 'bo', 'Reply 3', NULL, NULL, 'reply 3 =bo :run #20f984afc781'),
	('acme', '019421bc-ba46-7718-b7c1-58ff374fb23f', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 15, '2025-01-01 12:00:04.166+00', false, 'run', 'threads', 'ana', 'Reply 4', NULL, NULL, 'reply 4 =ana :run #20f984afc781'),
	('acme', '019421bc-ba61-77ff-8d63-4afe62ffe344', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 16, '2025-01-01 12:00:04.192+00', false, 'run', 'threads', 'bo', 'Reply 5', NULL, NULL, 'reply 5 =bo :run #20f984afc781'),
	('acme', '019421bc-ba71-7d28-9c56-251d8eacdcca', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 20, '2025-01-01 12:00:04.209+00', false, 'run', 'threads', 'ana', 'Reply 6', NULL, NULL, 'reply 6 =ana :run #20f984afc781'),
	('acme', '019421bc-ba7f-7986-b59d-7386fcedbd1c', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 21, '2025-01-01 12:00:04.223+00', false, 'run', 'threads', 'bo', 'Reply 7', NULL, NULL, 'reply 7 =bo :run #20f984afc781'),
	('acme', '019421bc-ba8d-752e-a83f-821771d702ec', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 22, '2025-01-01 12:00:04.237+00', false, 'run', 'threads', 'ana', 'Reply 8', NULL, NULL, 'reply 8 =ana :run #20f984afc781'),
	('acme', '019421bc-ba9c-798c-8d0d-09f989c2d6bb', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 23, '2025-01-01 12:00:04.252+00', false, 'run', 'threads', 'bo', 'Reply 9', NULL, NULL, 'reply 9 =bo :run #20f984afc781'),
	('acme', '019421bc-baa9-7aef-9bad-d8f0ea5d6c39', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 24, '2025-01-01 12:00:04.265+00', false, 'run', 'threads', 'ana', 'Reply 10', NULL, NULL, 'reply 10 =ana :run #20f984afc781'),
	('acme', '019421bc-babd-720c-a699-758c2b5fad2b', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 25, '2025-01-01 12:00:04.285+00', false, 'run', 'threads', 'bo', 'Reply 11', NULL, NULL, 'reply 11 =bo :run #20f984afc781'),
	('acme', '019421bc-bac7-7ab2-991a-8c9d1adc3f76', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 32, '2025-01-01 12:00:04.295+00', false, 'run', 'threads', 'ana', 'Reply 12', NULL, NULL, 'reply 12 =ana :run #20f984afc781'),
	('acme', '019421bc-bad9-73f0-81cd-6fe40dc3e1ea', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 33, '2025-01-01 12:00:04.313+00', false, 'run', 'threads', 'bo', 'Reply 13', NULL, NULL, 'reply 13 =bo :run #20f984afc781'),
	('acme', '019421bc-bae6-755e-84a2-f2797151bacf', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 34, '2025-01-01 12:00:04.326+00', false, 'run', 'threads', 'ana', 'Reply 14', NULL, NULL, 'reply 14 =ana :run #20f984afc781'),
	('acme', '019421bc-baf2-7bf5-ac35-b06f722b5f93', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 35, '2025-01-01 12:00:04.338+00', false, 'run', 'threads', 'bo', 'Reply 15', NULL, NULL, 'reply 15 =bo :run #20f984afc781'),
	('acme', '019421bc-bb02-7d09-897f-b31f6bb56e97', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 36, '2025-01-01 12:00:04.354+00', false, 'run', 'threads', 'ana', 'Reply 16', NULL, NULL, 'reply 16 =ana :run #20f984afc781'),
	('acme', '019421bc-bb10-7faa-a8eb-feacf0e11d81', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 37, '2025-01-01 12:00:04.368+00', false, 'run', 'threads', 'bo', 'Reply 17', NULL, NULL, 'reply 17 =bo :run #20f984afc781'),
	('acme', '019421bc-bb1d-7f2a-8dc5-cbf3667aa3cb', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 38, '2025-01-01 12:00:04.381+00', false, 'run', 'threads', 'ana', 'Reply 18', NULL, NULL, 'reply 18 =ana :run #20f984afc781'),
	('acme', '019421bc-bb35-7c84-ae60-288ec21460ae', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 46, '2025-01-01 12:00:04.405+00', false, 'run', 'threads', 'bo', 'Reply 19', NULL, NULL, 'reply 19 =bo :run #20f984afc781'),
	('acme', '019421bc-bb46-78fe-b662-53408f77e21f', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 47, '2025-01-01 12:00:04.422+00', false, 'run', 'threads', 'ana', 'Reply 20', NULL, NULL, 'reply 20 =ana :run #20f984afc781'),
	('acme', '019421bc-bb50-7f3b-b615-cbada010a22f', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 48, '2025-01-01 12:00:04.432+00', false, 'run', 'threads', 'bo', 'Reply 21', NULL, NULL, 'reply 21 =bo :run #20f984afc781'),
	('acme', '019421bc-bb5b-782a-b0d5-0e33f31c2235', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-b9c5-7557-94a9-3cf5222ed784', 49, '2025-01-01 12:00:04.443+00', false, 'run', 'threads', 'ana', 'Reply 22', NULL, NULL, 'reply 22 =ana :run #20f984afc781'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 9, '2025-01-01 12:00:04.037+00', false, 'run', 'threads', 'ana', 'Is this régression expected, @bo, @cy and @auth0|42?', '{"mentions":["bo","cy","auth0|42"],"version":4,"editedAt":"2025-01-01T12:00:04.543Z","updatedAt":"2025-01-01T12:00:04.543Z"}', '{"row": 7, "cell": "B"}', 'is this regression expected bo cy and auth0 42 =ana :run #20f984afc781 @bo @cy @auth0|42'),
	('acme', '019421bc-bc18-7457-8cb8-9b1993772ef7', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-bbfc-752b-ac69-744d7f1e20bd', 63, '2025-01-01 12:00:04.632+00', true, 'run', 'threads', 'cy', 'Thanks', NULL, NULL, 'thanks =cy :run #20f984afc781'),
	('acme', '019421bc-bbfc-752b-ac69-744d7f1e20bd', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 62, '2025-01-01 12:00:04.604+00', true, 'run', 'threads', 'bo', 'A regression, fixed', '{"resolvedBy":"cy","resolvedAt":"2025-01-01T12:00:04.655Z","updatedAt":"2025-01-01T12:00:04.655Z"}', '{"row": 7, "done": true}', 'a regression fixed =bo :run #20f984afc781 @cy'),
	('acme', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-bbfc-752b-ac69-744d7f1e20bd', 65, '2025-01-01 12:00:04.669+00', true, 'run', 'threads', 'ana', 'A reply after it was resolved', NULL, NULL, 'a reply after it was resolved =ana :run #20f984afc781'),
	('acme', '019421bc-bc52-7058-b9d8-0344e56b03bf', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 66, '2025-01-01 12:00:04.69+00', false, 'run', 'threads', 'cy', 'Quotes '' " \ $$ \n;
\. and a	tab!', '{"mentions":["nobody-known"],"version":2,"editedAt":"2025-01-01T12:00:04.755Z","updatedAt":"2025-01-01T12:00:04.755Z"}', '{"é''": 1.5}', 'quotes n and a tab =cy :run #20f984afc781 @nobody-known'),
	('acme', '019421bc-bd05-7838-a603-60c52b3f09e8', '576ccd25-6d12-b308-5852-d77311c37a9c', NULL, 79, '2025-01-01 12:00:04.869+00', false, 'dataset', 'acme/データ:1', 'build-bot', '東京の結果を確認してください @cy', '{"agent":true,"mentions":["cy"]}', NULL, '東 京 の 結 果 を 確 認 し て く だ さ い 東京 京の の結 結果 果を を確 確認 認し して てく くだ ださ さい cy =build-bot :dataset #576ccd256d12 @cy'),
	('acme', '019421bc-bd22-75ab-9415-3f5f815f4d84', '576ccd25-6d12-b308-5852-d77311c37a9c', '019421bc-bd05-7838-a603-60c52b3f09e8', 82, '2025-01-01 12:00:04.898+00', false, 'dataset', 'acme/データ:1', 'guest', 'Привет, مرحبا, สวัสดี 👩‍👩‍👧', NULL, NULL, 'привет مرحبا ส ว ั ด ี สว วั ัส สด ดี 👩 👧 =guest :dataset #576ccd256d12'),
	('acme', '019421bc-bd2a-7226-8980-de0a5aa6b11e', '576ccd25-6d12-b308-5852-d77311c37a9c', '019421bc-bd05-7838-a603-60c52b3f09e8', 83, '2025-01-01 12:00:04.906+00', false, 'dataset', 'acme/データ:1', 'ana', 'A regression here too', NULL, NULL, 'a regression here too =ana :dataset #576ccd256d12'),
	('acme', '019421bc-bd33-7aea-996b-dc7204bf997d', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 84, '2025-01-01 12:00:04.915+00', false, 'run', 'threads', 'ana', 'Out of the guest''s sight', '{"mentions":["guest"]}', NULL, 'out of the guest s sight =ana :run #20f984afc781 @guest'),
	('acme', '019421bc-c16d-754a-9001-21eaa2494c4d', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', NULL, 163, '2025-01-01 12:00:05.997+00', false, 'run', 'follows', 'ana', 'Who hears of this?', '{"mentions":["mentioned"]}', NULL, 'who hears of this =ana :run #b4cf5e32c242 @mentioned'),
	('acme', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 164, '2025-01-01 12:00:06.009+00', false, 'run', 'follows', 'bo', 'I do, and one more', '{"mentions":["mentioned-by-edit"],"version":2,"editedAt":"2025-01-01T12:00:06.019Z","updatedAt":"2025-01-01T12:00:06.019Z"}', NULL, 'i do and one more =bo :run #b4cf5e32c242 @mentioned-by-edit'),
	('acme', '019421bc-c18f-756e-a2b4-43784435cd4e', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 166, '2025-01-01 12:00:06.031+00', false, 'run', 'follows', 'cy', 'I would rather not', NULL, NULL, 'i would rather not =cy :run #b4cf5e32c242'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 198, '2025-01-01 12:00:06.236+00', false, 'run', 'follows', 'di', 'Written before I was deactivated', NULL, NULL, 'written before i was deactivated =di :run #b4cf5e32c242'),
	('acme', '019421bc-c26e-7890-9dbf-06352bb064e9', '5feabfd3-a99f-8a2c-f236-3c3610672604', NULL, 199, '2025-01-01 12:00:06.254+00', false, 'run', 'counts', 'ana', 'First', '{"mentions":["bo","cy"]}', NULL, 'first =ana :run #5feabfd3a99f @bo @cy'),
	('acme', '019421bc-c278-7229-82e3-f30c87d6f9a1', '5feabfd3-a99f-8a2c-f236-3c3610672604', '019421bc-c26e-7890-9dbf-06352bb064e9', 200, '2025-01-01 12:00:06.264+00', false, 'run', 'counts', 'bo', 'Second', NULL, NULL, 'second =bo :run #5feabfd3a99f'),
	('acme', '019421bc-c94a-7a06-b9ec-e6ed8fa0dca1', '27a7d242-6e69-0759-fb82-a4118503b01d', NULL, 323, '2025-01-01 12:00:08.01+00', false, 'run', 'github', 'bo', 'Beside the linked items', NULL, NULL, 'beside the linked items =bo :run #27a7d2426e69'),
	('acme', '019421bc-c28b-7a10-861b-c6ae6e2a9205', '5feabfd3-a99f-8a2c-f236-3c3610672604', NULL, 201, '2025-01-01 12:00:06.283+00', false, 'run', 'counts', 'bo', 'Third, where a marker rests', '{"mentions":["ana"]}', NULL, 'third where a marker rests =bo :run #5feabfd3a99f @ana'),
	('acme', '019421bc-bd5a-7edf-b6b0-fab649e6fd6a', 'a8b82eb7-bd7d-3aac-f506-d43a8d7d6b8d', NULL, 87, '2025-01-01 12:00:04.954+00', false, 'run', 'reactions', 'bo', 'Shipped', '{"reactions":[{"emoji":"🚀","subjects":["ana","bo","cy"]},{"emoji":"👍","subjects":["fan-01","fan-08","fan-15","fan-22","fan-29","fan-06","fan-13","fan-20","fan-27","fan-04","fan-11","fan-18","fan-25","fan-02","fan-09","fan-16","fan-23","fan-30","fan-07","fan-14","fan-21","fan-28","fan-05","fan-12","fan-19","fan-26","fan-03","fan-10","fan-17","fan-24"]},{"emoji":"❤️","subjects":["bo"]},{"emoji":"👍🏽","subjects":["ana"]}],"updatedAt":"2025-01-01T12:00:05.985Z"}', NULL, 'shipped =bo :run #a8b82eb7bd7d @ana @bo @cy @fan-01 @fan-08 @fan-15 @fan-22 @fan-29 @fan-06 @fan-13 @fan-20 @fan-27 @fan-04 @fan-11 @fan-18 @fan-25 @fan-02 @fan-09 @fan-16 @fan-23 @fan-30 @fan-07 @fan-14 @fan-21 @fan-28 @fan-05 @fan-12 @fan-19 @fan-26 @fan-03 @fan-10 @fan-17 @fan-24'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 175, '2025-01-01 12:00:06.105+00', false, 'run', 'follows', 'muted-resource', 'Nor would I', NULL, NULL, 'nor would i =muted-resource :run #b4cf5e32c242'),
	('acme', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', '5feabfd3-a99f-8a2c-f236-3c3610672604', '019421bc-c26e-7890-9dbf-06352bb064e9', 203, '2025-01-01 12:00:06.308+00', false, 'run', 'counts', 'cy', 'Fifth', NULL, NULL, 'fifth =cy :run #5feabfd3a99f'),
	('acme', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', '5feabfd3-a99f-8a2c-f236-3c3610672604', NULL, 215, '2025-01-01 12:00:06.327+00', false, 'run', 'counts', 'bo', 'Sixth', '{"mentions":["ana","cy"]}', NULL, 'sixth =bo :run #5feabfd3a99f @ana @cy'),
	('acme', '019421bc-c2c4-796d-a6f7-41108ea46b72', '5feabfd3-a99f-8a2c-f236-3c3610672604', '019421bc-c28b-7a10-861b-c6ae6e2a9205', 216, '2025-01-01 12:00:06.34+00', false, 'run', 'counts', 'ana', 'Seventh', '{"mentions":["cy"]}', NULL, 'seventh =ana :run #5feabfd3a99f @cy'),
	('acme', '019421bc-c3f0-73fb-b653-63ba93334bef', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', 237, '2025-01-01 12:00:06.64+00', false, 'run', 'leavers', 'bo', 'This reply keeps a placeholder', NULL, NULL, 'this reply keeps a placeholder =bo :run #1b8a3202c600'),
	('acme', '019421bc-c6c1-7158-8618-6663eb6cfa00', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 298, '2025-01-01 12:00:07.361+00', false, 'run', 'keys', 'bo', 'Once', NULL, NULL, 'once =bo :run #5781b917a8d6'),
	('acme', '019421bc-c6cf-7bb6-b58a-47736c5da6ff', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 299, '2025-01-01 12:00:07.375+00', false, 'run', 'keys', 'cy', 'Once', NULL, NULL, 'once =cy :run #5781b917a8d6'),
	('acme', '019421bc-c6d8-7ec3-80c2-bf8c23714670', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 300, '2025-01-01 12:00:07.384+00', false, 'run', 'keys', 'bo', 'Один раз', '{"mentions":["cy","ana"]}', '{"a": "é", "z": 1}', 'один раз =bo :run #5781b917a8d6 @cy @ana'),
	('acme', '019421bc-c4b0-71dd-8baa-b22e25fc258a', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', NULL, 256, '2025-01-01 12:00:06.832+00', false, 'run', 'leavers', 'leaver-2', 'Answered and edited, by leaver-2', '{"mentions":["ana"],"version":2,"editedAt":"2025-01-01T12:00:06.844Z","updatedAt":"2025-01-01T12:00:06.844Z"}', '{"by": "leaver-2"}', 'answered and edited by leaver 2 =leaver-2 :run #1b8a3202c600 @ana'),
	('acme', '019421bc-c4cb-75fb-9f71-a736f4facdbd', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '019421bc-c4b0-71dd-8baa-b22e25fc258a', 258, '2025-01-01 12:00:06.859+00', false, 'run', 'leavers', 'bo', 'This reply keeps a placeholder', NULL, NULL, 'this reply keeps a placeholder =bo :run #1b8a3202c600'),
	('acme', '019421bc-c4de-7075-b263-b6a5deb16303', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', NULL, 259, '2025-01-01 12:00:06.878+00', false, 'run', 'leavers', 'leaver-2', 'Unanswered, by leaver-2', NULL, NULL, 'unanswered by leaver 2 =leaver-2 :run #1b8a3202c600'),
	('acme', '019421bc-c4f0-7039-919a-a4574e53a4a0', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '019421bc-c4e7-7f8d-8653-963d2e0d5586', 261, '2025-01-01 12:00:06.896+00', true, 'run', 'leavers', 'leaver-2', 'A reply by leaver-2', NULL, NULL, 'a reply by leaver 2 =leaver-2 :run #1b8a3202c600'),
	('acme', '019421bc-c4e7-7f8d-8653-963d2e0d5586', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', NULL, 260, '2025-01-01 12:00:06.887+00', true, 'run', 'leavers', 'ana', 'A word to somebody who leaves', '{"mentions":["leaver-2","bo"],"reactions":[{"emoji":"👋","subjects":["leaver-2"]},{"emoji":"🎉","subjects":["leaver-2","bo"]}],"resolvedBy":"leaver-2","resolvedAt":"2025-01-01T12:00:06.960Z","updatedAt":"2025-01-01T12:00:06.960Z"}', NULL, 'a word to somebody who leaves =ana :run #1b8a3202c600 @leaver-2 @bo'),
	('acme', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', NULL, 235, '2025-01-01 12:00:06.62+00', false, 'run', 'leavers', '[erased]', '', '{"erased":true,"version":2,"updatedAt":"2025-01-01T12:00:06.631Z"}', NULL, '=[erased] :run #1b8a3202c600'),
	('acme', '019421bc-c406-764a-8b3b-c5b2f44e2e95', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', NULL, 239, '2025-01-01 12:00:06.662+00', true, 'run', 'leavers', 'ana', 'A word to somebody who leaves', '{"mentions":["bo"],"reactions":[{"emoji":"🎉","subjects":["bo"]}],"resolvedBy":"[erased]","resolvedAt":"2025-01-01T12:00:06.757Z","updatedAt":"2025-01-01T12:00:07.183Z"}', NULL, 'a word to somebody who leaves =ana :run #1b8a3202c600 @bo @[erased]'),
	('acme', '019421bc-c6e3-752f-ba42-15bf735954f9', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 301, '2025-01-01 12:00:07.395+00', false, 'run', 'keys', 'bo', 'Twice', '{"version":2,"editedAt":"2025-01-01T12:00:07.403Z","updatedAt":"2025-01-01T12:00:07.403Z"}', NULL, 'twice =bo :run #5781b917a8d6'),
	('βeta', '019421bc-d017-7792-9ddc-b0e16d00e6bc', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-d00c-7487-912f-5c9b440075a6', 4, '2025-01-01 12:00:09.751+00', false, 'run', 'threads', 'bo', 'Yes', NULL, NULL, 'yes =bo :run #20f984afc781'),
	('βeta', '019421bc-d00c-7487-912f-5c9b440075a6', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 2, '2025-01-01 12:00:09.74+00', false, 'run', 'threads', 'ana', 'Another workspace''s regression', '{"mentions":["bo"],"reactions":[{"emoji":"👍","subjects":["cy"]}],"updatedAt":"2025-01-01T12:00:09.774Z"}', NULL, 'another workspace s regression =ana :run #20f984afc781 @bo @cy'),
	('βeta', '019421bc-d056-74a6-9847-ece706e4514c', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 8, '2025-01-01 12:00:09.814+00', false, 'run', 'keys', 'bo', 'Once', NULL, NULL, 'once =bo :run #5781b917a8d6'),
	('βeta', '019421bc-d066-750f-9156-bfeab928ee02', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 11, '2025-01-01 12:00:09.83+00', false, 'run', 'keys', 'cy', 'Once', NULL, NULL, 'once =cy :run #5781b917a8d6'),
	('βeta', '019421bc-d07c-7d66-af39-3a9c728f039b', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 12, '2025-01-01 12:00:09.852+00', false, 'run', 'keys', 'bo', 'Один раз', '{"mentions":["cy","ana"]}', '{"a": "é", "z": 1}', 'один раз =bo :run #5781b917a8d6 @cy @ana'),
	('βeta', '019421bc-d08b-738b-8fbe-ed075e7f8500', '5781b917-a8d6-251f-6177-ff27cc31cbda', NULL, 13, '2025-01-01 12:00:09.867+00', false, 'run', 'keys', 'bo', 'Twice', '{"version":2,"editedAt":"2025-01-01T12:00:09.881Z","updatedAt":"2025-01-01T12:00:09.881Z"}', NULL, 'twice =bo :run #5781b917a8d6'),
	('lagging', '019421bc-d7e5-7bf6-9a66-c17e39d622a7', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 4, '2025-01-01 12:00:11.749+00', false, 'run', 'threads', 'bo', 'Yes', NULL, NULL, 'yes =bo :run #20f984afc781'),
	('lagging', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 2, '2025-01-01 12:00:11.727+00', false, 'run', 'threads', 'ana', 'Another workspace''s regression', '{"mentions":["bo"],"reactions":[{"emoji":"👍","subjects":["cy"]}],"updatedAt":"2025-01-01T12:00:11.766Z"}', NULL, 'another workspace s regression =ana :run #20f984afc781 @bo @cy'),
	('lagging', '019421bc-d8fa-744f-a151-c01dbba8a3ab', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 14, '2025-01-01 12:00:12.026+00', false, 'run', 'threads', 'cy', 'Tells those in the thread', NULL, NULL, 'tells those in the thread =cy :run #20f984afc781'),
	('lagging', '019421bc-d916-7d12-8658-bb85fc6d4ca0', '20f984af-c781-bb95-5032-7c3297e4691f', NULL, 15, '2025-01-01 12:00:12.054+00', false, 'run', 'threads', 'bo', 'And one later', '{"mentions":["ana","cy"],"version":2,"editedAt":"2025-01-01T12:00:12.069Z","updatedAt":"2025-01-01T12:00:12.069Z"}', NULL, 'and one later =bo :run #20f984afc781 @ana @cy'),
	('lagging', '019421bc-d943-73a7-ad2f-f76ada4c7055', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 18, '2025-01-01 12:00:12.099+00', false, 'run', 'threads', 'ana', 'Does not tell the one who has muted it', NULL, NULL, 'does not tell the one who has muted it =ana :run #20f984afc781');


--
-- Data for Name: consumer_cursors; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.consumer_cursors VALUES
	('acme', 'webhooks', '019421bc-b78e-71e9-9dbf-5c2cc372b7ad', 0, 0, NULL, NULL, '2127-01-01 09:51:37.345518+00', false),
	('βeta', 'webhooks', '019421bc-cfda-7e3a-af50-ee68ac0f7b4a', 0, 0, NULL, NULL, '2127-01-01 09:51:43.41484+00', false),
	('acme', 'webhooks', '019421bc-ca16-76c3-8611-8365f122385a', 329, 0, NULL, NULL, NULL, false),
	('acme', 'feed', '', 329, 0, NULL, NULL, NULL, false),
	('βeta', 'feed', '', 23, 0, NULL, NULL, NULL, false),
	('lagging', 'webhooks', '019421bc-d7b1-7adf-b461-ee4ff2f8c888', 0, 0, NULL, NULL, '2127-01-01 09:51:45.411268+00', false),
	('lagging', 'feed', '', 8, 0, '2025-01-01 12:00:00+00', NULL, NULL, false);


--
-- Data for Name: consumers; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.consumers VALUES
	('feed');


--
-- Data for Name: follows; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.follows VALUES
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 'cy', 'muted', 167, 'run', 'follows'),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'cy', 'following', 168, 'run', 'follows'),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'follows-resource', 'following', 170, 'run', 'follows'),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'follows-thread', 'muted', 172, 'run', 'follows'),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '019421bc-c16d-754a-9001-21eaa2494c4d', 'follows-thread', 'following', 173, 'run', 'follows'),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'muted-resource', 'muted', 184, 'run', 'follows'),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'leaver-2', 'following', 278, 'run', 'leavers'),
	('lagging', '20f984af-c781-bb95-5032-7c3297e4691f', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 'bo', 'muted', 17, 'run', 'threads');


--
-- Data for Name: github_actors; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_actors VALUES
	('acme', 1, '7', NULL, NULL, NULL, '{"id":"7","fields":{"firstSeenAt":1704067200000,"lastSeenAt":1704067215000,"login":"octo","type":"User","avatarUrl":"https://avatars.example/7"},"stamp":[1704067215000,0]}'),
	('βeta', 0, '11', NULL, NULL, NULL, '{"id":"11","fields":{"firstSeenAt":1735732809000,"lastSeenAt":1735732809000,"login":"ana","type":"User","avatarUrl":"https://github.example/avatars/11","url":"https://github.example/ana","name":"Name of ana"},"stamp":[1735732811000,10]}');


--
-- Data for Name: github_comments; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_comments VALUES
	('acme', 1, 'issue_comment:100', '1/1', '2024-01-01 00:00:01+00', 400, '{"id":"issue_comment:100","fields":{"kind":"issue_comment","item":"1/1","body":"Комментарий","authorId":7,"createdAt":1704067201000,"updatedAt":1704067202000},"stamp":[1704067202000,0]}'),
	('acme', 1, 'issue_comment:101', '1/1', '2024-01-01 00:00:01+00', 404, '{"id":"issue_comment:101","fields":{"kind":"issue_comment","item":"1/1","body":"Comment","authorId":7,"createdAt":1704067201000,"updatedAt":1704067203000},"stamp":[1704067203000,0]}'),
	('acme', 1, 'issue_comment:102', NULL, NULL, NULL, '{"id":"issue_comment:102","fields":{"deleted":true}}'),
	('acme', 1, 'review:100', '1/2', '2024-01-01 00:00:01+00', 402, '{"id":"review:100","fields":{"kind":"review","item":"1/2","body":"Review","authorId":7,"reviewState":"approved","createdAt":1704067201000},"stamp":[1704067201000,0]}'),
	('acme', 1, 'review_comment:103', '1/2', '2024-01-01 00:00:01+00', 413, '{"id":"review_comment:103","fields":{"kind":"review_comment","item":"1/2","body":"Comment","authorId":7,"path":"a.ts","line":3,"createdAt":1704067201000,"updatedAt":1704067207000},"stamp":[1704067207000,0]}'),
	('βeta', 0, 'issue_comment:4945217686', '501/1', '2025-01-01 12:00:09+00', 19780870744, '{"id":"issue_comment:4945217686","fields":{"kind":"issue_comment","item":"501/1","body":"Text 4945217686","authorId":11,"url":"https://github.example/comments/4945217686","createdAt":1735732809000,"updatedAt":1735732809000,"sighted":[1735732810000,7]},"stamp":[1735732809000,7]}'),
	('βeta', 0, 'review:4945217688', '501/2', '2025-01-01 12:00:09+00', 19780870754, '{"id":"review:4945217688","fields":{"kind":"review","item":"501/2","body":"Text 4945217688","authorId":11,"url":"https://github.example/reviews/4945217688","reviewState":"approved","createdAt":1735732809000},"stamp":[1735732810000,8]}');


--
-- Data for Name: github_connections; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_connections VALUES
	('acme', '{"webhookSecret": "m5HTky3t8yfGVNUqMJHg69+7jo3dFVAn/FTeNV7ek++gf+N2NhJrlRfGr0vxNQ=="}'),
	('βeta', '{"token": "zS62L11dz9Fxem00ixrcW/aaceHnveiT3PjvxqkJdxH87ipvIL1ZKrft7w3C4ivHtXvZlxTQuA=="}');


--
-- Data for Name: github_enrichment; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_enrichment VALUES
	('acme', 'repositories', '2', 'pending', '2024-01-01 00:00:12+00', NULL, 0),
	('acme', 'repositories', '3', 'pending', '2024-01-01 00:00:13+00', NULL, 0),
	('acme', 'repositories', '1', 'pending', '2024-01-01 00:00:15+00', NULL, 0),
	('acme', 'actors', '7', 'pending', '2024-01-01 00:00:15+00', NULL, 0),
	('βeta', 'repositories', '501', 'complete', '2001-09-09 01:46:40+00', NULL, 0),
	('βeta', 'repositories', '502', 'complete', '2001-09-09 01:46:40+00', NULL, 0),
	('βeta', 'actors', '11', 'complete', '2025-01-01 12:00:09+00', NULL, 0);


--
-- Data for Name: github_events; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_events VALUES
	('acme', 1, '2025-01-01 12:00:07.513+00', NULL, 1, 'delivery-0', 'webhook.issues', 'applied', NULL, '{1/1}', '{"action":"opened","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[{"name":"bug","color":"ff0000"}],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null}}'),
	('acme', 2, '2025-01-01 12:00:07.557+00', NULL, 1, 'delivery-1', 'webhook.issue_comment', 'applied', NULL, '{1/1,issue_comment:100}', '{"action":"created","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null},"comment":{"id":100,"body":"Comment","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:01Z"}}'),
	('acme', 3, '2025-01-01 12:00:07.587+00', NULL, 1, 'delivery-2', 'webhook.issue_comment', 'applied', NULL, '{1/1,issue_comment:100}', '{"action":"edited","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null},"comment":{"id":100,"body":"Комментарий","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:02Z"}}'),
	('acme', 4, '2025-01-01 12:00:07.61+00', NULL, 1, 'delivery-3', 'webhook.issue_comment', 'applied', NULL, '{1/1,issue_comment:101}', '{"action":"created","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null},"comment":{"id":101,"body":"Comment","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:03Z"}}'),
	('acme', 5, '2025-01-01 12:00:07.631+00', NULL, 1, 'delivery-4', 'webhook.issue_comment', 'applied', NULL, '{1/1}', '{"action":"created","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null},"comment":{"id":102,"user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:04Z"}}'),
	('acme', 6, '2025-01-01 12:00:07.665+00', NULL, 1, 'delivery-5', 'webhook.issue_comment', 'applied', NULL, '{1/1}', '{"action":"deleted","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z","closed_at":null},"comment":{"id":102,"user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:05Z"}}'),
	('acme', 7, '2025-01-01 12:00:07.7+00', NULL, 1, 'delivery-6', 'webhook.pull_request', 'applied', NULL, '{1/2}', '{"action":"opened","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"pull_request":{"number":2,"title":"修正","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:05Z","closed_at":null}}'),
	('acme', 8, '2025-01-01 12:00:07.729+00', NULL, 1, 'delivery-7', 'webhook.pull_request_review', 'applied', NULL, '{1/2,review:100}', '{"action":"submitted","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"pull_request":{"number":2,"title":"修正","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:06Z","closed_at":null},"review":{"id":100,"body":"Review","state":"approved","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"submitted_at":"2024-01-01T00:00:01Z"}}'),
	('acme', 9, '2025-01-01 12:00:07.753+00', NULL, 1, 'delivery-8', 'webhook.pull_request_review_comment', 'applied', NULL, '{1/2,review_comment:103}', '{"action":"created","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"pull_request":{"number":2,"title":"修正","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:07Z","closed_at":null},"comment":{"id":103,"body":"Comment","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"created_at":"2024-01-01T00:00:01Z","updated_at":"2024-01-01T00:00:07Z","path":"a.ts","line":3}}'),
	('acme', 11, '2025-01-01 12:00:07.825+00', NULL, 1, 'delivery-10', 'webhook.issues', 'applied', NULL, '{1/3}', '{"action":"opened","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":3,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:11Z","closed_at":null}}'),
	('acme', 12, '2025-01-01 12:00:07.842+00', NULL, 2, 'delivery-11', 'webhook.issues', 'applied', NULL, '{2/1}', '{"action":"opened","repository":{"id":2,"full_name":"acme/repo2","html_url":"https://github.com/acme/repo2","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:12Z","closed_at":null}}'),
	('acme', 13, '2025-01-01 12:00:07.859+00', NULL, 3, 'delivery-12', 'webhook.issues', 'applied', NULL, '{3/1}', '{"action":"opened","repository":{"id":3,"full_name":"acme/repo3","html_url":"https://github.com/acme/repo3","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"issue":{"number":1,"title":"Title","body":"Body","state":"open","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:13Z","closed_at":null}}'),
	('acme', 14, '2025-01-01 12:00:07.883+00', NULL, 1, 'delivery-13', 'webhook.push', 'applied', NULL, NULL, '{"repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":1704067200,"updated_at":"2024-01-01T00:00:00Z","pushed_at":1704067214},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"ref":"refs/heads/main","before":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","after":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb14"}'),
	('acme', 15, '2025-01-01 12:00:07.903+00', NULL, 1, 'delivery-14', 'webhook.push', 'applied', NULL, NULL, '{"repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":1704067200,"updated_at":"2024-01-01T00:00:00Z","pushed_at":1704067215},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"ref":"refs/heads/main","before":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","after":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb15"}'),
	('acme', 16, '2025-01-01 12:00:07.916+00', NULL, 1, 'delivery-15', 'webhook.star', 'ignored', NULL, NULL, '{"action":"created","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"}}'),
	('βeta', 9, '2025-01-01 12:00:10.56+00', NULL, 501, 'rest:019421bc-d340-7564-a028-d51555a74666', 'rest.push', 'applied', NULL, NULL, '{"date":1735732810000,"repository":{"id":501},"event":{"id":"4945217689","type":"PushEvent","actor":{"id":11,"login":"ana","gravatar_id":"","url":"http://127.0.0.1:34979/users/ana","avatar_url":"https://github.example/avatars/11"},"repo":{"id":501,"name":"beta/app","url":"http://127.0.0.1:34979/repos/beta/app"},"payload":{"repository_id":501,"push_id":4945217689,"ref":"refs/heads/main","head":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb4945217689","before":"0000000000000000000000000000000000000000"},"public":true,"created_at":"2025-01-01T12:00:09Z"}}'),
	('acme', 10, '2025-01-01 12:00:07.79+00', NULL, 1, 'delivery-9', 'webhook.pull_request', 'applied', NULL, '{1/2}', '{"action":"closed","repository":{"id":1,"full_name":"acme/repo1","html_url":"https://github.com/acme/repo1","created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:00Z"},"sender":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"pull_request":{"number":2,"title":"修正","body":"Body","state":"closed","user":{"id":7,"login":"octo","type":"User","avatar_url":"https://avatars.example/7"},"labels":[],"created_at":"2024-01-01T00:00:00Z","updated_at":"2024-01-01T00:00:10Z","closed_at":"2024-01-01T00:00:10Z","merged":true,"merged_at":"2024-01-01T00:00:10Z"}}'),
	('βeta', 1, '2025-01-01 12:00:10.019+00', NULL, 501, 'rest:019421bc-d123-7f4d-8fe3-0368d4825f3a', 'rest.repository', 'applied', NULL, NULL, '{"date":1735732809000,"repository":{"archive_url":"http://127.0.0.1:34979/repos/beta/app/archive","assignees_url":"http://127.0.0.1:34979/repos/beta/app/assignees","blobs_url":"http://127.0.0.1:34979/repos/beta/app/blobs","branches_url":"http://127.0.0.1:34979/repos/beta/app/branches","clone_url":"http://127.0.0.1:34979/repos/beta/app/clone","collaborators_url":"http://127.0.0.1:34979/repos/beta/app/collaborators","comments_url":"http://127.0.0.1:34979/repos/beta/app/comments","commits_url":"http://127.0.0.1:34979/repos/beta/app/commits","compare_url":"http://127.0.0.1:34979/repos/beta/app/compare","contents_url":"http://127.0.0.1:34979/repos/beta/app/contents","contributors_url":"http://127.0.0.1:34979/repos/beta/app/contributors","deployments_url":"http://127.0.0.1:34979/repos/beta/app/deployments","downloads_url":"http://127.0.0.1:34979/repos/beta/app/downloads","events_url":"http://127.0.0.1:34979/repos/beta/app/events","forks_url":"http://127.0.0.1:34979/repos/beta/app/forks","git_url":"http://127.0.0.1:34979/repos/beta/app/git","git_commits_url":"http://127.0.0.1:34979/repos/beta/app/git_commits","git_refs_url":"http://127.0.0.1:34979/repos/beta/app/git_refs","git_tags_url":"http://127.0.0.1:34979/repos/beta/app/git_tags","hooks_url":"http://127.0.0.1:34979/repos/beta/app/hooks","issue_comment_url":"http://127.0.0.1:34979/repos/beta/app/issue_comment","issue_events_url":"http://127.0.0.1:34979/repos/beta/app/issue_events","issues_url":"http://127.0.0.1:34979/repos/beta/app/issues","keys_url":"http://127.0.0.1:34979/repos/beta/app/keys","labels_url":"http://127.0.0.1:34979/repos/beta/app/labels","languages_url":"http://127.0.0.1:34979/repos/beta/app/languages","merges_url":"http://127.0.0.1:34979/repos/beta/app/merges","milestones_url":"http://127.0.0.1:34979/repos/beta/app/milestones","notifications_url":"http://127.0.0.1:34979/repos/beta/app/notifications","pulls_url":"http://127.0.0.1:34979/repos/beta/app/pulls","releases_url":"http://127.0.0.1:34979/repos/beta/app/releases","ssh_url":"http://127.0.0.1:34979/repos/beta/app/ssh","stargazers_url":"http://127.0.0.1:34979/repos/beta/app/stargazers","statuses_url":"http://127.0.0.1:34979/repos/beta/app/statuses","subscribers_url":"http://127.0.0.1:34979/repos/beta/app/subscribers","subscription_url":"http://127.0.0.1:34979/repos/beta/app/subscription","svn_url":"http://127.0.0.1:34979/repos/beta/app/svn","tags_url":"http://127.0.0.1:34979/repos/beta/app/tags","teams_url":"http://127.0.0.1:34979/repos/beta/app/teams","trees_url":"http://127.0.0.1:34979/repos/beta/app/trees","forks":0,"forks_count":0,"network_count":0,"open_issues":0,"open_issues_count":0,"size":0,"stargazers_count":0,"subscribers_count":0,"watchers":0,"watchers_count":0,"archived":false,"disabled":false,"fork":false,"private":false,"has_discussions":false,"has_downloads":false,"has_pages":false,"has_projects":false,"has_wiki":false,"description":null,"homepage":null,"language":null,"license":null,"mirror_url":null,"id":501,"node_id":"R_501","name":"app","full_name":"beta/app","owner":{"id":1,"login":"acme","events_url":"http://127.0.0.1:34979/users/acme/events","followers_url":"http://127.0.0.1:34979/users/acme/followers","following_url":"http://127.0.0.1:34979/users/acme/following","gists_url":"http://127.0.0.1:34979/users/acme/gists","organizations_url":"http://127.0.0.1:34979/users/acme/organizations","received_events_url":"http://127.0.0.1:34979/users/acme/received_events","repos_url":"http://127.0.0.1:34979/users/acme/repos","starred_url":"http://127.0.0.1:34979/users/acme/starred","subscriptions_url":"http://127.0.0.1:34979/users/acme/subscriptions","node_id":"U_1","avatar_url":"https://github.example/avatars/1","gravatar_id":"","html_url":"https://github.example/acme","url":"http://127.0.0.1:34979/users/acme","site_admin":false,"type":"User"},"url":"http://127.0.0.1:34979/repos/beta/app","html_url":"https://github.example/beta/app","default_branch":"main","has_issues":true,"created_at":"2001-09-09T01:46:40Z","updated_at":"2001-09-09T01:46:40Z","pushed_at":"2025-01-01T12:00:09Z"}}'),
	('βeta', 2, '2025-01-01 12:00:10.104+00', NULL, 502, 'rest:019421bc-d178-74ff-866e-d0f84d7848c6', 'rest.repository', 'applied', NULL, NULL, '{"date":1735732810000,"repository":{"archive_url":"http://127.0.0.1:34979/repos/beta/docs/archive","assignees_url":"http://127.0.0.1:34979/repos/beta/docs/assignees","blobs_url":"http://127.0.0.1:34979/repos/beta/docs/blobs","branches_url":"http://127.0.0.1:34979/repos/beta/docs/branches","clone_url":"http://127.0.0.1:34979/repos/beta/docs/clone","collaborators_url":"http://127.0.0.1:34979/repos/beta/docs/collaborators","comments_url":"http://127.0.0.1:34979/repos/beta/docs/comments","commits_url":"http://127.0.0.1:34979/repos/beta/docs/commits","compare_url":"http://127.0.0.1:34979/repos/beta/docs/compare","contents_url":"http://127.0.0.1:34979/repos/beta/docs/contents","contributors_url":"http://127.0.0.1:34979/repos/beta/docs/contributors","deployments_url":"http://127.0.0.1:34979/repos/beta/docs/deployments","downloads_url":"http://127.0.0.1:34979/repos/beta/docs/downloads","events_url":"http://127.0.0.1:34979/repos/beta/docs/events","forks_url":"http://127.0.0.1:34979/repos/beta/docs/forks","git_url":"http://127.0.0.1:34979/repos/beta/docs/git","git_commits_url":"http://127.0.0.1:34979/repos/beta/docs/git_commits","git_refs_url":"http://127.0.0.1:34979/repos/beta/docs/git_refs","git_tags_url":"http://127.0.0.1:34979/repos/beta/docs/git_tags","hooks_url":"http://127.0.0.1:34979/repos/beta/docs/hooks","issue_comment_url":"http://127.0.0.1:34979/repos/beta/docs/issue_comment","issue_events_url":"http://127.0.0.1:34979/repos/beta/docs/issue_events","issues_url":"http://127.0.0.1:34979/repos/beta/docs/issues","keys_url":"http://127.0.0.1:34979/repos/beta/docs/keys","labels_url":"http://127.0.0.1:34979/repos/beta/docs/labels","languages_url":"http://127.0.0.1:34979/repos/beta/docs/languages","merges_url":"http://127.0.0.1:34979/repos/beta/docs/merges","milestones_url":"http://127.0.0.1:34979/repos/beta/docs/milestones","notifications_url":"http://127.0.0.1:34979/repos/beta/docs/notifications","pulls_url":"http://127.0.0.1:34979/repos/beta/docs/pulls","releases_url":"http://127.0.0.1:34979/repos/beta/docs/releases","ssh_url":"http://127.0.0.1:34979/repos/beta/docs/ssh","stargazers_url":"http://127.0.0.1:34979/repos/beta/docs/stargazers","statuses_url":"http://127.0.0.1:34979/repos/beta/docs/statuses","subscribers_url":"http://127.0.0.1:34979/repos/beta/docs/subscribers","subscription_url":"http://127.0.0.1:34979/repos/beta/docs/subscription","svn_url":"http://127.0.0.1:34979/repos/beta/docs/svn","tags_url":"http://127.0.0.1:34979/repos/beta/docs/tags","teams_url":"http://127.0.0.1:34979/repos/beta/docs/teams","trees_url":"http://127.0.0.1:34979/repos/beta/docs/trees","forks":0,"forks_count":0,"network_count":0,"open_issues":0,"open_issues_count":0,"size":0,"stargazers_count":0,"subscribers_count":0,"watchers":0,"watchers_count":0,"archived":false,"disabled":false,"fork":false,"private":false,"has_discussions":false,"has_downloads":false,"has_pages":false,"has_projects":false,"has_wiki":false,"description":null,"homepage":null,"language":null,"license":null,"mirror_url":null,"id":502,"node_id":"R_502","name":"docs","full_name":"beta/docs","owner":{"id":1,"login":"acme","events_url":"http://127.0.0.1:34979/users/acme/events","followers_url":"http://127.0.0.1:34979/users/acme/followers","following_url":"http://127.0.0.1:34979/users/acme/following","gists_url":"http://127.0.0.1:34979/users/acme/gists","organizations_url":"http://127.0.0.1:34979/users/acme/organizations","received_events_url":"http://127.0.0.1:34979/users/acme/received_events","repos_url":"http://127.0.0.1:34979/users/acme/repos","starred_url":"http://127.0.0.1:34979/users/acme/starred","subscriptions_url":"http://127.0.0.1:34979/users/acme/subscriptions","node_id":"U_1","avatar_url":"https://github.example/avatars/1","gravatar_id":"","html_url":"https://github.example/acme","url":"http://127.0.0.1:34979/users/acme","site_admin":false,"type":"User"},"url":"http://127.0.0.1:34979/repos/beta/docs","html_url":"https://github.example/beta/docs","default_branch":"main","has_issues":true,"created_at":"2001-09-09T01:46:40Z","updated_at":"2001-09-09T01:46:40Z","pushed_at":"2001-09-09T01:46:40Z"}}'),
	('βeta', 3, '2025-01-01 12:00:10.273+00', NULL, 501, 'rest:019421bc-d222-723f-a418-ec6467b89bbb', 'rest.issue', 'applied', NULL, '{501/2}', '{"date":1735732810000,"repository":{"id":501},"issue":{"id":4945217687,"node_id":"N_4945217687","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217687","author_association":"MEMBER","url":"http://127.0.0.1:34979/repos/beta/app/issues/2","html_url":"https://github.example/beta/app/issues/2","number":2,"title":"Item 2","state":"open","locked":false,"assignee":null,"assignees":[],"milestone":null,"labels":[],"created_at":"2025-01-01T12:00:09Z","updated_at":"2025-01-01T12:00:09Z","closed_at":null,"comments_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/comments","events_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/events","labels_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/labels","repository_url":"http://127.0.0.1:34979/repos/beta/app","comments":0,"pull_request":{"diff_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/diff","html_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/html","patch_url":"http://127.0.0.1:34979/repos/beta/app/issues/2/patch","url":"http://127.0.0.1:34979/repos/beta/app/issues/2","merged_at":null}}}'),
	('βeta', 4, '2025-01-01 12:00:10.273+00', NULL, 501, 'rest:019421bc-d222-7284-8b05-366d0e7beb9c', 'rest.issue', 'applied', NULL, '{501/1}', '{"date":1735732810000,"repository":{"id":501},"issue":{"id":4945217685,"node_id":"N_4945217685","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217685","author_association":"MEMBER","url":"http://127.0.0.1:34979/repos/beta/app/issues/1","html_url":"https://github.example/beta/app/issues/1","number":1,"title":"Item 1","state":"open","locked":false,"assignee":null,"assignees":[],"milestone":null,"labels":[{"node_id":"bug","name":"bug","description":"bug","archived_at":null,"archived_by":null,"id":0,"url":"http://127.0.0.1:34979/repos/beta/app/issues/1/labels/bug","color":"ffffff","default":false}],"created_at":"2025-01-01T12:00:09Z","updated_at":"2025-01-01T12:00:09Z","closed_at":null,"comments_url":"http://127.0.0.1:34979/repos/beta/app/issues/1/comments","events_url":"http://127.0.0.1:34979/repos/beta/app/issues/1/events","labels_url":"http://127.0.0.1:34979/repos/beta/app/issues/1/labels","repository_url":"http://127.0.0.1:34979/repos/beta/app","comments":0}}'),
	('βeta', 5, '2025-01-01 12:00:10.317+00', NULL, 502, 'rest:019421bc-d24d-75fc-89d0-fe58264fc66e', 'rest.issue', 'applied', NULL, '{502/1}', '{"date":1735732810000,"repository":{"id":502},"issue":{"id":4945217690,"node_id":"N_4945217690","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217690","author_association":"MEMBER","url":"http://127.0.0.1:34979/repos/beta/docs/issues/1","html_url":"https://github.example/beta/docs/issues/1","number":1,"title":"Item 1","state":"open","locked":false,"assignee":null,"assignees":[],"milestone":null,"labels":[],"created_at":"2025-01-01T12:00:09Z","updated_at":"2025-01-01T12:00:09Z","closed_at":null,"comments_url":"http://127.0.0.1:34979/repos/beta/docs/issues/1/comments","events_url":"http://127.0.0.1:34979/repos/beta/docs/issues/1/events","labels_url":"http://127.0.0.1:34979/repos/beta/docs/issues/1/labels","repository_url":"http://127.0.0.1:34979/repos/beta/docs","comments":0}}'),
	('βeta', 6, '2025-01-01 12:00:10.34+00', NULL, 501, 'rest:019421bc-d264-7622-8a05-26b6223b3867', 'rest.pull', 'applied', NULL, '{501/2}', '{"date":1735732810000,"repository":{"id":501},"pull_request":{"id":5945217687,"node_id":"N_4945217687","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217687","author_association":"MEMBER","url":"http://127.0.0.1:34979/repos/beta/app/pulls/2","html_url":"https://github.example/beta/app/issues/2","number":2,"title":"Item 2","state":"open","locked":false,"assignee":null,"assignees":[],"milestone":null,"labels":[],"created_at":"2025-01-01T12:00:09Z","updated_at":"2025-01-01T12:00:09Z","closed_at":null,"comments_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/comments","commits_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/commits","diff_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/diff","issue_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/issue","patch_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/patch","review_comment_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/review_comment","review_comments_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/review_comments","statuses_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2/statuses","_links":{"comments":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"commits":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"statuses":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"html":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"issue":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"review_comments":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"review_comment":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"self":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"}},"head":{"label":"topic-2","ref":"topic-2","sha":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","user":null,"repo":{"archive_url":"http://127.0.0.1:34979/repos/beta/app/archive","assignees_url":"http://127.0.0.1:34979/repos/beta/app/assignees","blobs_url":"http://127.0.0.1:34979/repos/beta/app/blobs","branches_url":"http://127.0.0.1:34979/repos/beta/app/branches","clone_url":"http://127.0.0.1:34979/repos/beta/app/clone","collaborators_url":"http://127.0.0.1:34979/repos/beta/app/collaborators","comments_url":"http://127.0.0.1:34979/repos/beta/app/comments","commits_url":"http://127.0.0.1:34979/repos/beta/app/commits","compare_url":"http://127.0.0.1:34979/repos/beta/app/compare","contents_url":"http://127.0.0.1:34979/repos/beta/app/contents","contributors_url":"http://127.0.0.1:34979/repos/beta/app/contributors","deployments_url":"http://127.0.0.1:34979/repos/beta/app/deployments","downloads_url":"http://127.0.0.1:34979/repos/beta/app/downloads","events_url":"http://127.0.0.1:34979/repos/beta/app/events","forks_url":"http://127.0.0.1:34979/repos/beta/app/forks","git_url":"http://127.0.0.1:34979/repos/beta/app/git","git_commits_url":"http://127.0.0.1:34979/repos/beta/app/git_commits","git_refs_url":"http://127.0.0.1:34979/repos/beta/app/git_refs","git_tags_url":"http://127.0.0.1:34979/repos/beta/app/git_tags","hooks_url":"http://127.0.0.1:34979/repos/beta/app/hooks","issue_comment_url":"http://127.0.0.1:34979/repos/beta/app/issue_comment","issue_events_url":"http://127.0.0.1:34979/repos/beta/app/issue_events","issues_url":"http://127.0.0.1:34979/repos/beta/app/issues","keys_url":"http://127.0.0.1:34979/repos/beta/app/keys","labels_url":"http://127.0.0.1:34979/repos/beta/app/labels","languages_url":"http://127.0.0.1:34979/repos/beta/app/languages","merges_url":"http://127.0.0.1:34979/repos/beta/app/merges","milestones_url":"http://127.0.0.1:34979/repos/beta/app/milestones","notifications_url":"http://127.0.0.1:34979/repos/beta/app/notifications","pulls_url":"http://127.0.0.1:34979/repos/beta/app/pulls","releases_url":"http://127.0.0.1:34979/repos/beta/app/releases","ssh_url":"http://127.0.0.1:34979/repos/beta/app/ssh","stargazers_url":"http://127.0.0.1:34979/repos/beta/app/stargazers","statuses_url":"http://127.0.0.1:34979/repos/beta/app/statuses","subscribers_url":"http://127.0.0.1:34979/repos/beta/app/subscribers","subscription_url":"http://127.0.0.1:34979/repos/beta/app/subscription","svn_url":"http://127.0.0.1:34979/repos/beta/app/svn","tags_url":"http://127.0.0.1:34979/repos/beta/app/tags","teams_url":"http://127.0.0.1:34979/repos/beta/app/teams","trees_url":"http://127.0.0.1:34979/repos/beta/app/trees","forks":0,"forks_count":0,"network_count":0,"open_issues":0,"open_issues_count":0,"size":0,"stargazers_count":0,"subscribers_count":0,"watchers":0,"watchers_count":0,"archived":false,"disabled":false,"fork":false,"private":false,"has_discussions":false,"has_downloads":false,"has_pages":false,"has_projects":false,"has_wiki":false,"description":null,"homepage":null,"language":null,"license":null,"mirror_url":null,"id":501,"node_id":"R_501","name":"app","full_name":"beta/app","owner":{"id":1,"login":"acme","events_url":"http://127.0.0.1:34979/users/acme/events","followers_url":"http://127.0.0.1:34979/users/acme/followers","following_url":"http://127.0.0.1:34979/users/acme/following","gists_url":"http://127.0.0.1:34979/users/acme/gists","organizations_url":"http://127.0.0.1:34979/users/acme/organizations","received_events_url":"http://127.0.0.1:34979/users/acme/received_events","repos_url":"http://127.0.0.1:34979/users/acme/repos","starred_url":"http://127.0.0.1:34979/users/acme/starred","subscriptions_url":"http://127.0.0.1:34979/users/acme/subscriptions","node_id":"U_1","avatar_url":"https://github.example/avatars/1","gravatar_id":"","html_url":"https://github.example/acme","url":"http://127.0.0.1:34979/users/acme","site_admin":false,"type":"User"},"url":"http://127.0.0.1:34979/repos/beta/app","html_url":"https://github.example/beta/app","default_branch":"main","has_issues":true,"created_at":"2001-09-09T01:46:40Z","updated_at":"2001-09-09T01:46:40Z","pushed_at":"2025-01-01T12:00:09Z"}},"base":{"label":"main","ref":"main","sha":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","user":null,"repo":{"archive_url":"http://127.0.0.1:34979/repos/beta/app/archive","assignees_url":"http://127.0.0.1:34979/repos/beta/app/assignees","blobs_url":"http://127.0.0.1:34979/repos/beta/app/blobs","branches_url":"http://127.0.0.1:34979/repos/beta/app/branches","clone_url":"http://127.0.0.1:34979/repos/beta/app/clone","collaborators_url":"http://127.0.0.1:34979/repos/beta/app/collaborators","comments_url":"http://127.0.0.1:34979/repos/beta/app/comments","commits_url":"http://127.0.0.1:34979/repos/beta/app/commits","compare_url":"http://127.0.0.1:34979/repos/beta/app/compare","contents_url":"http://127.0.0.1:34979/repos/beta/app/contents","contributors_url":"http://127.0.0.1:34979/repos/beta/app/contributors","deployments_url":"http://127.0.0.1:34979/repos/beta/app/deployments","downloads_url":"http://127.0.0.1:34979/repos/beta/app/downloads","events_url":"http://127.0.0.1:34979/repos/beta/app/events","forks_url":"http://127.0.0.1:34979/repos/beta/app/forks","git_url":"http://127.0.0.1:34979/repos/beta/app/git","git_commits_url":"http://127.0.0.1:34979/repos/beta/app/git_commits","git_refs_url":"http://127.0.0.1:34979/repos/beta/app/git_refs","git_tags_url":"http://127.0.0.1:34979/repos/beta/app/git_tags","hooks_url":"http://127.0.0.1:34979/repos/beta/app/hooks","issue_comment_url":"http://127.0.0.1:34979/repos/beta/app/issue_comment","issue_events_url":"http://127.0.0.1:34979/repos/beta/app/issue_events","issues_url":"http://127.0.0.1:34979/repos/beta/app/issues","keys_url":"http://127.0.0.1:34979/repos/beta/app/keys","labels_url":"http://127.0.0.1:34979/repos/beta/app/labels","languages_url":"http://127.0.0.1:34979/repos/beta/app/languages","merges_url":"http://127.0.0.1:34979/repos/beta/app/merges","milestones_url":"http://127.0.0.1:34979/repos/beta/app/milestones","notifications_url":"http://127.0.0.1:34979/repos/beta/app/notifications","pulls_url":"http://127.0.0.1:34979/repos/beta/app/pulls","releases_url":"http://127.0.0.1:34979/repos/beta/app/releases","ssh_url":"http://127.0.0.1:34979/repos/beta/app/ssh","stargazers_url":"http://127.0.0.1:34979/repos/beta/app/stargazers","statuses_url":"http://127.0.0.1:34979/repos/beta/app/statuses","subscribers_url":"http://127.0.0.1:34979/repos/beta/app/subscribers","subscription_url":"http://127.0.0.1:34979/repos/beta/app/subscription","svn_url":"http://127.0.0.1:34979/repos/beta/app/svn","tags_url":"http://127.0.0.1:34979/repos/beta/app/tags","teams_url":"http://127.0.0.1:34979/repos/beta/app/teams","trees_url":"http://127.0.0.1:34979/repos/beta/app/trees","forks":0,"forks_count":0,"network_count":0,"open_issues":0,"open_issues_count":0,"size":0,"stargazers_count":0,"subscribers_count":0,"watchers":0,"watchers_count":0,"archived":false,"disabled":false,"fork":false,"private":false,"has_discussions":false,"has_downloads":false,"has_pages":false,"has_projects":false,"has_wiki":false,"description":null,"homepage":null,"language":null,"license":null,"mirror_url":null,"id":501,"node_id":"R_501","name":"app","full_name":"beta/app","owner":{"id":1,"login":"acme","events_url":"http://127.0.0.1:34979/users/acme/events","followers_url":"http://127.0.0.1:34979/users/acme/followers","following_url":"http://127.0.0.1:34979/users/acme/following","gists_url":"http://127.0.0.1:34979/users/acme/gists","organizations_url":"http://127.0.0.1:34979/users/acme/organizations","received_events_url":"http://127.0.0.1:34979/users/acme/received_events","repos_url":"http://127.0.0.1:34979/users/acme/repos","starred_url":"http://127.0.0.1:34979/users/acme/starred","subscriptions_url":"http://127.0.0.1:34979/users/acme/subscriptions","node_id":"U_1","avatar_url":"https://github.example/avatars/1","gravatar_id":"","html_url":"https://github.example/acme","url":"http://127.0.0.1:34979/users/acme","site_admin":false,"type":"User"},"url":"http://127.0.0.1:34979/repos/beta/app","html_url":"https://github.example/beta/app","default_branch":"main","has_issues":true,"created_at":"2001-09-09T01:46:40Z","updated_at":"2001-09-09T01:46:40Z","pushed_at":"2025-01-01T12:00:09Z"}},"auto_merge":null,"merge_commit_sha":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","merged_at":null}}'),
	('βeta', 7, '2025-01-01 12:00:10.375+00', NULL, 501, 'rest:019421bc-d287-73fa-8c86-865a24d425c5', 'rest.issue_comment', 'applied', NULL, '{501/1,issue_comment:4945217686}', '{"date":1735732810000,"repository":{"id":501},"comment":{"id":4945217686,"node_id":"N_4945217686","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217686","author_association":"MEMBER","url":"http://127.0.0.1:34979/repos/beta/app/comments/4945217686","html_url":"https://github.example/comments/4945217686","created_at":"2025-01-01T12:00:09Z","updated_at":"2025-01-01T12:00:09Z","issue_url":"http://127.0.0.1:34979/repos/beta/app/issues/1"}}'),
	('βeta', 8, '2025-01-01 12:00:10.483+00', NULL, 501, 'rest:019421bc-d2f4-7702-b9c1-0201cdf4f432', 'rest.review', 'applied', NULL, '{501/2,review:4945217688}', '{"date":1735732810000,"repository":{"id":501},"pull_request":{"number":2},"review":{"id":4945217688,"node_id":"N_4945217688","user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User"},"body":"Text 4945217688","author_association":"MEMBER","pull_request_url":"http://127.0.0.1:34979/repos/beta/app/pulls/2","commit_id":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","_links":{"self":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"html":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"},"pull_request":{"href":"http://127.0.0.1:34979/repos/beta/app/pulls/2"}},"state":"APPROVED","html_url":"https://github.example/reviews/4945217688","submitted_at":"2025-01-01T12:00:09Z"}}'),
	('βeta', 10, '2025-01-01 12:00:11.146+00', NULL, NULL, 'rest:019421bc-d58b-7b57-9b59-64ede86ad8d5', 'rest.user', 'applied', NULL, NULL, '{"date":1735732811000,"user":{"id":11,"login":"ana","events_url":"http://127.0.0.1:34979/users/ana/events","followers_url":"http://127.0.0.1:34979/users/ana/followers","following_url":"http://127.0.0.1:34979/users/ana/following","gists_url":"http://127.0.0.1:34979/users/ana/gists","organizations_url":"http://127.0.0.1:34979/users/ana/organizations","received_events_url":"http://127.0.0.1:34979/users/ana/received_events","repos_url":"http://127.0.0.1:34979/users/ana/repos","starred_url":"http://127.0.0.1:34979/users/ana/starred","subscriptions_url":"http://127.0.0.1:34979/users/ana/subscriptions","node_id":"U_11","avatar_url":"https://github.example/avatars/11","gravatar_id":"","html_url":"https://github.example/ana","url":"http://127.0.0.1:34979/users/ana","site_admin":false,"type":"User","bio":null,"blog":null,"company":null,"email":null,"hireable":null,"location":null,"followers":0,"following":0,"public_gists":0,"public_repos":0,"created_at":"2001-09-09T01:46:40Z","updated_at":"2001-09-09T01:46:40Z","name":"Name of ana"}}');


--
-- Data for Name: github_items; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_items VALUES
	('acme', 1, '1/1', '1', '2024-01-01 00:00:00+00', 1, '{"id":"1/1","fields":{"isPullRequest":false,"title":"Title","body":"Body","state":"open","closedAt":null,"labels":["bug"],"authorId":7,"createdAt":1704067200000,"updatedAt":1704067200000},"stamp":[1704067200000,0]}'),
	('acme', 1, '1/2', '1', '2024-01-01 00:00:00+00', 2, '{"id":"1/2","fields":{"isPullRequest":true,"title":"修正","body":"Body","state":"closed","closedAt":1704067210000,"labels":[],"authorId":7,"createdAt":1704067200000,"updatedAt":1704067210000,"merged":true,"mergedAt":1704067210000},"stamp":[1704067210000,0]}'),
	('acme', 1, '1/3', '1', '2024-01-01 00:00:00+00', 3, '{"id":"1/3","fields":{"isPullRequest":false,"title":"Title","body":"Body","state":"open","closedAt":null,"labels":[],"authorId":7,"createdAt":1704067200000,"updatedAt":1704067211000},"stamp":[1704067211000,0]}'),
	('acme', 1, '2/1', '2', '2024-01-01 00:00:00+00', 1, '{"id":"2/1","fields":{"isPullRequest":false,"title":"Title","body":"Body","state":"open","closedAt":null,"labels":[],"authorId":7,"createdAt":1704067200000,"updatedAt":1704067212000},"stamp":[1704067212000,0]}'),
	('acme', 1, '3/1', '3', '2024-01-01 00:00:00+00', 1, '{"id":"3/1","fields":{"isPullRequest":false,"title":"Title","body":"Body","state":"open","closedAt":null,"labels":[],"authorId":7,"createdAt":1704067200000,"updatedAt":1704067213000},"stamp":[1704067213000,0]}'),
	('βeta', 0, '501/1', '501', '2025-01-01 12:00:09+00', 1, '{"id":"501/1","fields":{"isPullRequest":false,"title":"Item 1","body":"Text 4945217685","state":"open","closedAt":null,"locked":false,"labels":["bug"],"assigneeIds":[],"authorId":11,"url":"https://github.example/beta/app/issues/1","createdAt":1735732809000,"updatedAt":1735732809000,"sighted":[1735732810000,4]},"stamp":[1735732809000,4]}'),
	('βeta', 0, '502/1', '502', '2025-01-01 12:00:09+00', 1, '{"id":"502/1","fields":{"isPullRequest":false,"title":"Item 1","body":"Text 4945217690","state":"open","closedAt":null,"locked":false,"labels":[],"assigneeIds":[],"authorId":11,"url":"https://github.example/beta/docs/issues/1","createdAt":1735732809000,"updatedAt":1735732809000,"sighted":[1735732810000,5]},"stamp":[1735732809000,5]}'),
	('βeta', 0, '501/2', '501', '2025-01-01 12:00:09+00', 2, '{"id":"501/2","fields":{"isPullRequest":true,"title":"Item 2","body":"Text 4945217687","state":"open","closedAt":null,"locked":false,"labels":[],"assigneeIds":[],"authorId":11,"url":"https://github.example/beta/app/issues/2","createdAt":1735732809000,"updatedAt":1735732809000,"sighted":[1735732810000,6],"headRef":"topic-2","baseRef":"main"},"stamp":[1735732809000,6]}');


--
-- Data for Name: github_ledgers; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_ledgers VALUES
	('801f56278c0886bf3c153d699b9c2371c3246631bbc79051dfde48b95800b433', 5000, 4982, 15, 3, 1735736409135, 0, 0, '2127-01-01 09:51:44.836747+00');


--
-- Data for Name: github_links; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_links VALUES
	('acme', '27a7d242-6e69-0759-fb82-a4118503b01d', '1/1', 'run', 'github'),
	('acme', '27a7d242-6e69-0759-fb82-a4118503b01d', '1/2', 'run', 'github');


--
-- Data for Name: github_mirrors; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_mirrors VALUES
	('acme', 16, 2, '{"items": 1, "actors": 1, "pushes": 1, "tallies": 1, "comments": 1, "repositories": 1}', 1, NULL, '{"applied": 15, "ignored": 1, "pending": 0, "duplicate": 1, "quarantined": 2}', '[3]'),
	('βeta', 10, 2, '{}', 0, NULL, '{"applied": 0, "ignored": 0, "pending": 0, "duplicate": 0, "quarantined": 0}', '[]');


--
-- Data for Name: github_pushes; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_pushes VALUES
	('acme', 1, '1:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb14:refs/heads/main', '1', '2024-01-01 00:00:14+00', 6750785295883, '{"id":"1:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb14:refs/heads/main","fields":{"pushedAt":1704067214000,"repositoryId":1,"ref":"refs/heads/main","before":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","after":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb14","actorId":7},"stamp":[1704067214000,0]}'),
	('acme', 1, '1:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb15:refs/heads/main', '1', '2024-01-01 00:00:15+00', 25644248563364, '{"id":"1:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb15:refs/heads/main","fields":{"pushedAt":1704067215000,"repositoryId":1,"ref":"refs/heads/main","before":"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa","after":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb15","actorId":7},"stamp":[1704067215000,0]}'),
	('βeta', 0, '501:0000000000000000000000000000000000000000:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb4945217689:refs/heads/main', '501', '2025-01-01 12:00:09+00', 33979088086653, '{"id":"501:0000000000000000000000000000000000000000:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb4945217689:refs/heads/main","fields":{"pushedAt":1735732809000,"repositoryId":501,"ref":"refs/heads/main","before":"0000000000000000000000000000000000000000","after":"bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb4945217689","actorId":11},"stamp":[1735732809000,9]}');


--
-- Data for Name: github_quarantine; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_quarantine VALUES
	('acme', '44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a', 1, '2025-01-01 12:00:07.944+00', '2125-01-01 12:00:07.944+00', 'webhook.issues', 'unreadable-1', 'The payload has no usable repository.', '{}', '\x7b7d'),
	('acme', '63bbd4df19da053007154e7c045cee72705d54fefb0cc7f3c97d809ac085b2a2', 1, '2025-01-01 12:00:07.954+00', '2125-01-01 12:00:07.954+00', 'webhook.push', 'unreadable-2', 'The payload has no usable repository.', '{}', '\x7b22726566223a317d');


--
-- Data for Name: github_replays; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_replays VALUES
	('acme', '019421bc-c959-7ed2-8b5e-d03776585844', '2125-01-01 12:00:08.025+00', 2, NULL, '38f7a2cf-ff15-493a-b3f9-569edbdf3076', '{"id":"019421bc-c959-7ed2-8b5e-d03776585844","status":"succeeded","mode":"heal","startedBy":"ana","cleared":[],"healed":["repositories","actors","items","comments","pushes"],"skipped":[{"projection":"tallies","reason":"It counts, so replaying over it would count each delivery twice. A rebuild counts afresh."}],"position":16,"total":16,"counts":{"webhook.issues":4,"webhook.issue_comment":5,"webhook.pull_request":2,"webhook.pull_request_review":1,"webhook.pull_request_review_comment":1,"webhook.push":2},"rowsWritten":0,"createdAt":"2125-01-01T12:00:08.025Z","elapsedMs":19}'),
	('acme', '019421bc-c9b0-7cef-9d5c-e33f678102a2', '2125-01-01 12:00:08.112+00', 2, NULL, '59d01d95-774e-4880-a043-80ea33792376', '{"id":"019421bc-c9b0-7cef-9d5c-e33f678102a2","status":"succeeded","mode":"rebuild","startedBy":"ana","cleared":["repositories","actors","items","comments","pushes","tallies"],"healed":[],"skipped":[],"position":16,"total":16,"counts":{"webhook.issues":4,"webhook.issue_comment":5,"webhook.pull_request":2,"webhook.pull_request_review":1,"webhook.pull_request_review_comment":1,"webhook.push":2},"rowsWritten":24,"createdAt":"2125-01-01T12:00:08.112Z","elapsedMs":54}');


--
-- Data for Name: github_repositories; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_repositories VALUES
	('acme', 1, '1', '', '1970-01-01 00:00:00+00', 1, '{"id":"1","fields":{"firstSeenAt":1704067200000,"lastSeenAt":1704067215000,"fullName":"acme/repo1","path":"acme/repo1","url":"https://github.com/acme/repo1","updatedAt":1704067200000,"removedFromGitHub":false},"stamp":[1704067200000,0]}'),
	('acme', 1, '2', '', '1970-01-01 00:00:00+00', 2, '{"id":"2","fields":{"firstSeenAt":1704067212000,"lastSeenAt":1704067212000,"fullName":"acme/repo2","path":"acme/repo2","url":"https://github.com/acme/repo2","updatedAt":1704067200000,"removedFromGitHub":false},"stamp":[1704067200000,0]}'),
	('acme', 1, '3', '', '1970-01-01 00:00:00+00', 3, '{"id":"3","fields":{"firstSeenAt":1704067213000,"lastSeenAt":1704067213000,"fullName":"acme/repo3","path":"acme/repo3","url":"https://github.com/acme/repo3","updatedAt":1704067200000,"removedFromGitHub":false},"stamp":[1704067200000,0]}'),
	('βeta', 0, '501', '', '1970-01-01 00:00:00+00', 501, '{"id":"501","fields":{"firstSeenAt":1000000000000,"lastSeenAt":1735732809000,"fullName":"beta/app","path":"beta/app","url":"https://github.example/beta/app","description":null,"private":false,"archived":false,"defaultBranch":"main","language":null,"stars":0,"updatedAt":1000000000000,"removedFromGitHub":false},"stamp":[1000000000000,1]}'),
	('βeta', 0, '502', '', '1970-01-01 00:00:00+00', 502, '{"id":"502","fields":{"firstSeenAt":1000000000000,"lastSeenAt":1735732809000,"fullName":"beta/docs","path":"beta/docs","url":"https://github.example/beta/docs","description":null,"private":false,"archived":false,"defaultBranch":"main","language":null,"stars":0,"updatedAt":1000000000000,"removedFromGitHub":false},"stamp":[1000000000000,2]}');


--
-- Data for Name: github_runs; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_runs VALUES
	('βeta', '019421bc-d13f-7a22-b549-1a4b9eed283c', '2125-01-01 12:00:10.047+00', '{"id": "019421bc-d13f-7a22-b549-1a4b9eed283c", "new": 6, "status": "succeeded", "fetched": 7, "requests": 7, "duplicate": 1, "startedAt": "2125-01-01T12:00:10.047Z", "finishedAt": "2125-01-01T12:00:10.572Z", "quarantined": 0, "repositoryId": 501}'),
	('βeta', '019421bc-d18d-7020-af3d-f503a07dc80b', '2125-01-01 12:00:10.125+00', '{"id": "019421bc-d18d-7020-af3d-f503a07dc80b", "new": 1, "status": "succeeded", "fetched": 2, "requests": 6, "duplicate": 1, "startedAt": "2125-01-01T12:00:10.125Z", "finishedAt": "2125-01-01T12:00:10.600Z", "quarantined": 0, "repositoryId": 502}');


--
-- Data for Name: github_sightings; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_sightings VALUES
	('βeta', 'repositories 501', 'rest.repository', 'yYMvmAwNmxHZUVi36YsgsVKQr0k', NULL),
	('βeta', 'repositories 502', 'rest.repository', 'IrPwgZWiBBamLUaDmRJbhgAIlOw', NULL),
	('βeta', '501/2', 'rest.issue', 'ByBZarOvoJHOYxm2x_qqiVS5uLg', NULL),
	('βeta', '501/1', 'rest.issue', 'ee2lAAVW61JL_Ir1AsGQazQwBOI', NULL),
	('βeta', '502/1', 'rest.issue', 'hOunBwjmqYmHMCyjOyMewrXYokg', NULL),
	('βeta', '501/2', 'rest.pull', 'qLQWHk_b0-xk-YLjiu2I6vuwHAo', NULL),
	('βeta', 'issue_comment:4945217686', 'rest.issue_comment', '6cEIpMf-zxvGG_wVLMWJ9MduP34', NULL),
	('βeta', 'review:4945217688', 'rest.review', 'BhhCYsNxgcriJg8n-cRxfSdXSl8', NULL),
	('βeta', 'pushes 4945217689', 'rest.push', '80P2VBUfWrhZDDLkjYLLZngNbUo', NULL),
	('βeta', 'actors 11', 'rest.user', 'cI-fDexsS05W1mwUT7sjJQqdAIw', NULL);


--
-- Data for Name: github_sources; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_sources VALUES
	('βeta', 502, '2125-01-01 12:01:10.6+00', NULL, NULL, '{"repositoryId":502,"fullName":"beta/docs","dueAt":"2125-01-01T12:01:10.600Z","nextPollAt":"2125-01-01T12:01:10.600Z","sweepAt":"2125-01-02T12:00:10.111Z","backfilling":false,"failures":0,"fetched":2,"lastPolledAt":"2125-01-01T12:00:10.125Z"}', '{"credential":"801f56278c0886bf3c153d699b9c2371c3246631bbc79051dfde48b95800b433","streams":{"issues":{"since":1735732750000,"etag":"W/\"0c2972be853e6ab67533a1639cef577a60a3fddd\""},"pulls":{"since":1735732750000,"etag":"W/\"96c53d0d5ad876b1e180f57231dd55f0f1ea79d7\""},"issueComments":{"since":1735732750000,"etag":"W/\"96c53d0d5ad876b1e180f57231dd55f0f1ea79d7\""},"reviewComments":{"since":1735732750000,"etag":"W/\"96c53d0d5ad876b1e180f57231dd55f0f1ea79d7\""},"events":{"etag":"W/\"96c53d0d5ad876b1e180f57231dd55f0f1ea79d7\""}},"repositoryEtag":"W/\"abfe5cf428a42f2551603ec02aea97b5243b6c1f\""}', NULL),
	('βeta', 501, '2125-01-01 12:01:10.572+00', NULL, NULL, '{"repositoryId":501,"fullName":"beta/app","dueAt":"2125-01-01T12:01:10.572Z","nextPollAt":"2125-01-01T12:01:10.572Z","sweepAt":"2125-01-02T12:00:10.027Z","backfilling":false,"failures":0,"fetched":7,"lastPolledAt":"2125-01-01T12:00:10.047Z"}', '{"credential":"801f56278c0886bf3c153d699b9c2371c3246631bbc79051dfde48b95800b433","streams":{"issues":{"since":1735732750000,"etag":"W/\"a0b41b98cde08f43e1067bfceae1d21c3772863d\""},"pulls":{"since":1735732750000,"etag":"W/\"6f07f304b1a9a2f38abd514ac7ac16184cba9ebd\""},"issueComments":{"since":1735732750000,"etag":"W/\"f3a7521e96b7ffa31e0280d4fc4aa8311727a51e\""},"reviewComments":{"since":1735732750000,"etag":"W/\"96c53d0d5ad876b1e180f57231dd55f0f1ea79d7\""},"events":{"etag":"W/\"d9ab3faf7fe687110fb94be1b33aaccec36785bd\""}},"repositoryEtag":"W/\"2f640b1eb7bdb5e44c4815b08ac1c7e3927675ca\""}', NULL);


--
-- Data for Name: github_tallies; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.github_tallies VALUES
	('acme', 1, '1/2025-01-01/webhook.issues', '', '2025-01-01 00:00:00+00', 3509486957891, '{"id":"1/2025-01-01/webhook.issues","fields":{"count":2,"repositoryId":1,"day":"2025-01-01","type":"webhook.issues"},"stamp":[1735689600000,0]}'),
	('acme', 1, '1/2025-01-01/webhook.issue_comment', '', '2025-01-01 00:00:00+00', 33141501868017, '{"id":"1/2025-01-01/webhook.issue_comment","fields":{"count":5,"repositoryId":1,"day":"2025-01-01","type":"webhook.issue_comment"},"stamp":[1735689600000,0]}'),
	('acme', 1, '1/2025-01-01/webhook.pull_request', '', '2025-01-01 00:00:00+00', 14069042925935, '{"id":"1/2025-01-01/webhook.pull_request","fields":{"count":2,"repositoryId":1,"day":"2025-01-01","type":"webhook.pull_request"},"stamp":[1735689600000,0]}'),
	('acme', 1, '1/2025-01-01/webhook.pull_request_review', '', '2025-01-01 00:00:00+00', 12913098016850, '{"id":"1/2025-01-01/webhook.pull_request_review","fields":{"count":1,"repositoryId":1,"day":"2025-01-01","type":"webhook.pull_request_review"},"stamp":[1735689600000,0]}'),
	('acme', 1, '1/2025-01-01/webhook.pull_request_review_comment', '', '2025-01-01 00:00:00+00', 30960715772116, '{"id":"1/2025-01-01/webhook.pull_request_review_comment","fields":{"count":1,"repositoryId":1,"day":"2025-01-01","type":"webhook.pull_request_review_comment"},"stamp":[1735689600000,0]}'),
	('acme', 1, '2/2025-01-01/webhook.issues', '', '2025-01-01 00:00:00+00', 10322634924669, '{"id":"2/2025-01-01/webhook.issues","fields":{"count":1,"repositoryId":2,"day":"2025-01-01","type":"webhook.issues"},"stamp":[1735689600000,0]}'),
	('acme', 1, '3/2025-01-01/webhook.issues', '', '2025-01-01 00:00:00+00', 17135782891447, '{"id":"3/2025-01-01/webhook.issues","fields":{"count":1,"repositoryId":3,"day":"2025-01-01","type":"webhook.issues"},"stamp":[1735689600000,0]}'),
	('acme', 1, '1/2025-01-01/webhook.push', '', '2025-01-01 00:00:00+00', 5414935424428, '{"id":"1/2025-01-01/webhook.push","fields":{"count":2,"repositoryId":1,"day":"2025-01-01","type":"webhook.push"},"stamp":[1735689600000,0]}');


--
-- Data for Name: github_tasks; Type: TABLE DATA; Schema: threadline; Owner: -
--



--
-- Data for Name: import_trials; Type: TABLE DATA; Schema: threadline; Owner: -
--



--
-- Data for Name: members; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.members VALUES
	('acme', 'ana', 1735732803705, 'Ana', 'https://pictures.example/ana.png', NULL, 'ana', ' ana'),
	('acme', 'bo', 1735732803705, 'Бо', NULL, NULL, 'бо', ' бо bo'),
	('acme', 'auth0|42', 1735732803705, 'Ünïcode 名前', NULL, NULL, 'unicode 名前', ' unicode 名 前 名前 auth0 42'),
	('acme', 'cy', 1735732803000, 'Cy', NULL, NULL, 'cy', ' cy'),
	('acme', 'build-bot', 1735732804000, 'Bot', NULL, true, 'bot', ' bot build'),
	('acme', 'guest', 0, NULL, NULL, NULL, 'guest', ' guest'),
	('acme', 'fan-01', 0, NULL, NULL, NULL, 'fan-01', ' fan 01'),
	('acme', 'fan-08', 0, NULL, NULL, NULL, 'fan-08', ' fan 08'),
	('acme', 'fan-15', 0, NULL, NULL, NULL, 'fan-15', ' fan 15'),
	('acme', 'fan-22', 0, NULL, NULL, NULL, 'fan-22', ' fan 22'),
	('acme', 'fan-29', 0, NULL, NULL, NULL, 'fan-29', ' fan 29'),
	('acme', 'fan-06', 0, NULL, NULL, NULL, 'fan-06', ' fan 06'),
	('acme', 'fan-13', 0, NULL, NULL, NULL, 'fan-13', ' fan 13'),
	('acme', 'fan-20', 0, NULL, NULL, NULL, 'fan-20', ' fan 20'),
	('acme', 'fan-27', 0, NULL, NULL, NULL, 'fan-27', ' fan 27'),
	('acme', 'fan-04', 0, NULL, NULL, NULL, 'fan-04', ' fan 04'),
	('acme', 'fan-11', 0, NULL, NULL, NULL, 'fan-11', ' fan 11'),
	('acme', 'fan-18', 0, NULL, NULL, NULL, 'fan-18', ' fan 18'),
	('acme', 'fan-25', 0, NULL, NULL, NULL, 'fan-25', ' fan 25'),
	('acme', 'fan-02', 0, NULL, NULL, NULL, 'fan-02', ' fan 02'),
	('acme', 'fan-09', 0, NULL, NULL, NULL, 'fan-09', ' fan 09'),
	('acme', 'fan-16', 0, NULL, NULL, NULL, 'fan-16', ' fan 16'),
	('acme', 'fan-23', 0, NULL, NULL, NULL, 'fan-23', ' fan 23'),
	('acme', 'fan-30', 0, NULL, NULL, NULL, 'fan-30', ' fan 30'),
	('acme', 'fan-07', 0, NULL, NULL, NULL, 'fan-07', ' fan 07'),
	('acme', 'fan-14', 0, NULL, NULL, NULL, 'fan-14', ' fan 14'),
	('acme', 'fan-21', 0, NULL, NULL, NULL, 'fan-21', ' fan 21'),
	('acme', 'fan-28', 0, NULL, NULL, NULL, 'fan-28', ' fan 28'),
	('acme', 'fan-05', 0, NULL, NULL, NULL, 'fan-05', ' fan 05'),
	('acme', 'fan-12', 0, NULL, NULL, NULL, 'fan-12', ' fan 12'),
	('acme', 'fan-19', 0, NULL, NULL, NULL, 'fan-19', ' fan 19'),
	('acme', 'fan-26', 0, NULL, NULL, NULL, 'fan-26', ' fan 26'),
	('acme', 'fan-03', 0, NULL, NULL, NULL, 'fan-03', ' fan 03'),
	('acme', 'fan-10', 0, NULL, NULL, NULL, 'fan-10', ' fan 10'),
	('acme', 'fan-17', 0, NULL, NULL, NULL, 'fan-17', ' fan 17'),
	('acme', 'fan-24', 0, NULL, NULL, NULL, 'fan-24', ' fan 24'),
	('acme', 'follows-resource', 0, NULL, NULL, NULL, 'follows-resource', ' follows resource'),
	('acme', 'follows-thread', 0, NULL, NULL, NULL, 'follows-thread', ' follows thread'),
	('acme', 'muted-resource', 0, NULL, NULL, NULL, 'muted-resource', ' muted resource'),
	('acme', 'unfollowed', 0, NULL, NULL, NULL, 'unfollowed', ' unfollowed'),
	('acme', 'withdrew', 0, NULL, NULL, NULL, 'withdrew', ' withdrew'),
	('acme', 'di', 0, NULL, NULL, NULL, 'di', ' di'),
	('acme', 'leaver-2', 1735732806000, 'Name of leaver-2', NULL, NULL, 'name of leaver-2', ' name of leaver 2 leaver2'),
	('βeta', 'ana', 0, NULL, NULL, NULL, 'ana', ' ana'),
	('βeta', 'bo', 0, NULL, NULL, NULL, 'bo', ' bo'),
	('βeta', 'cy', 0, NULL, NULL, NULL, 'cy', ' cy'),
	('lagging', 'ana', 0, NULL, NULL, NULL, 'ana', ' ana'),
	('lagging', 'bo', 0, NULL, NULL, NULL, 'bo', ' bo'),
	('lagging', 'cy', 0, NULL, NULL, NULL, 'cy', ' cy');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.migrations VALUES
	('001-change-log', '2025-01-01T12:00:02.863Z'),
	('002-comments', '2025-01-01T12:00:02.902Z'),
	('003-resources', '2025-01-01T12:00:02.933Z'),
	('004-members', '2025-01-01T12:00:02.944Z'),
	('005-notifications', '2025-01-01T12:00:02.979Z'),
	('006-webhooks', '2025-01-01T12:00:02.991Z'),
	('007-github', '2025-01-01T12:00:03.079Z'),
	('008-github-polling', '2025-01-01T12:00:03.128Z'),
	('009-lifecycle', '2025-01-01T12:00:03.146Z');


--
-- Data for Name: migrations_lock; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.migrations_lock VALUES
	('migration_lock', 0);


--
-- Data for Name: notifications; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.notifications VALUES
	('acme', '019421bc-b9ea-75e6-a7b3-308750ccf173', 'ana', 12, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.074+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba37-79c6-ad5d-5493d10459db', 'ana', 18, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.151+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba61-77ff-8d63-4afe62ffe344', 'ana', 26, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.192+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba7f-7986-b59d-7386fcedbd1c', 'ana', 28, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.223+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba9c-798c-8d0d-09f989c2d6bb', 'ana', 30, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.252+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-babd-720c-a699-758c2b5fad2b', 'ana', 39, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.285+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bad9-73f0-81cd-6fe40dc3e1ea', 'ana', 41, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.313+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-baf2-7bf5-ac35-b06f722b5f93', 'ana', 43, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.338+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb10-7faa-a8eb-feacf0e11d81', 'ana', 45, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.368+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb35-7c84-ae60-288ec21460ae', 'ana', 52, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.405+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb50-7f3b-b615-cbada010a22f', 'ana', 54, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.432+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 'cy', 60, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.518+00', NULL, 'comment_mention', 'run', 'threads'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 'auth0|42', 61, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.543+00', NULL, 'comment_mention', 'run', 'threads'),
	('acme', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', 'cy', 69, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.669+00', NULL, 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bc52-7058-b9d8-0344e56b03bf', 'nobody-known', 74, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.755+00', NULL, 'comment_mention', 'run', 'threads'),
	('acme', '019421bc-bd05-7838-a603-60c52b3f09e8', 'cy', 80, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.869+00', NULL, 'comment_mention', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd22-75ab-9415-3f5f815f4d84', 'build-bot', 89, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.898+00', NULL, 'comment_reply', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd22-75ab-9415-3f5f815f4d84', 'cy', 90, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.898+00', NULL, 'comment_reply', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd2a-7226-8980-de0a5aa6b11e', 'build-bot', 91, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.906+00', NULL, 'comment_reply', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd2a-7226-8980-de0a5aa6b11e', 'cy', 92, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.906+00', NULL, 'comment_reply', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd2a-7226-8980-de0a5aa6b11e', 'guest', 93, '576ccd25-6d12-b308-5852-d77311c37a9c', '2025-01-01 12:00:04.906+00', NULL, 'comment_reply', 'dataset', 'acme/データ:1'),
	('acme', '019421bc-bd33-7aea-996b-dc7204bf997d', 'guest', 94, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.915+00', NULL, 'comment_mention', 'run', 'threads'),
	('acme', '019421bc-c16d-754a-9001-21eaa2494c4d', 'mentioned', 176, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:05.997+00', NULL, 'comment_mention', 'run', 'follows'),
	('acme', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', 'ana', 177, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.009+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', 'mentioned', 178, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.009+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', 'mentioned-by-edit', 179, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.019+00', NULL, 'comment_mention', 'run', 'follows'),
	('acme', '019421bc-c18f-756e-a2b4-43784435cd4e', 'ana', 180, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.031+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c18f-756e-a2b4-43784435cd4e', 'bo', 181, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.031+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c18f-756e-a2b4-43784435cd4e', 'mentioned', 182, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.031+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c18f-756e-a2b4-43784435cd4e', 'mentioned-by-edit', 183, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.031+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'ana', 191, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'bo', 192, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'follows-resource', 193, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'follows-thread', 194, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'mentioned', 195, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c1d9-7172-860c-16b3aac17b0f', 'mentioned-by-edit', 196, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.105+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'bo', 205, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'follows-resource', 206, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'follows-thread', 207, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'mentioned', 208, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'mentioned-by-edit', 209, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', NULL, 'comment_reply', 'run', 'follows'),
	('acme', '019421bc-c26e-7890-9dbf-06352bb064e9', 'bo', 210, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.254+00', NULL, 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', 'ana', 218, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.308+00', NULL, 'comment_reply', 'run', 'counts'),
	('acme', '019421bc-c26e-7890-9dbf-06352bb064e9', 'cy', 211, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.254+00', '2025-01-01 12:00:06.54+00', 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-c278-7229-82e3-f30c87d6f9a1', 'cy', 213, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.264+00', '2025-01-01 12:00:06.54+00', 'comment_reply', 'run', 'counts'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 'bo', 11, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.037+00', '2025-01-01 12:00:06.583+00', 'comment_mention', 'run', 'threads'),
	('acme', '019421bc-ba13-7212-aaab-f4496fad67db', 'bo', 17, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.115+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-c25c-7e0a-800e-1882aaad20e7', 'ana', 204, 'b4cf5e32-c242-1798-b515-a1b2bb760db0', '2025-01-01 12:00:06.236+00', '2025-01-01 12:00:07.331+00', 'comment_reply', 'run', 'follows'),
	('βeta', '019421bc-d00c-7487-912f-5c9b440075a6', 'bo', 9, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:09.74+00', NULL, 'comment_mention', 'run', 'threads'),
	('βeta', '019421bc-d017-7792-9ddc-b0e16d00e6bc', 'ana', 10, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:09.751+00', '2025-01-01 12:00:09.751+00', 'comment_reply', 'run', 'threads'),
	('lagging', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 'bo', 9, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:11.727+00', NULL, 'comment_mention', 'run', 'threads'),
	('lagging', '019421bc-d7e5-7bf6-9a66-c17e39d622a7', 'ana', 10, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:11.749+00', '2025-01-01 12:00:11.749+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-c2a4-7ac4-bb76-2f2b2f68f225', 'bo', 219, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.308+00', NULL, 'comment_reply', 'run', 'counts'),
	('acme', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', 'ana', 220, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.327+00', NULL, 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-c2b7-7e55-8688-5ff777eb9bbb', 'cy', 221, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.327+00', NULL, 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-c2c4-796d-a6f7-41108ea46b72', 'bo', 222, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.34+00', NULL, 'comment_reply', 'run', 'counts'),
	('acme', '019421bc-c2c4-796d-a6f7-41108ea46b72', 'cy', 223, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.34+00', NULL, 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-c278-7229-82e3-f30c87d6f9a1', 'ana', 212, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.264+00', '2025-01-01 12:00:06.483+00', 'comment_reply', 'run', 'counts'),
	('acme', '019421bc-c28b-7a10-861b-c6ae6e2a9205', 'ana', 214, '5feabfd3-a99f-8a2c-f236-3c3610672604', '2025-01-01 12:00:06.283+00', '2025-01-01 12:00:06.483+00', 'comment_mention', 'run', 'counts'),
	('acme', '019421bc-ba46-7718-b7c1-58ff374fb23f', 'bo', 19, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.166+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba71-7d28-9c56-251d8eacdcca', 'bo', 27, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.209+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-ba8d-752e-a83f-821771d702ec', 'bo', 29, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.237+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-baa9-7aef-9bad-d8f0ea5d6c39', 'bo', 31, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.265+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bac7-7ab2-991a-8c9d1adc3f76', 'bo', 40, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.295+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bae6-755e-84a2-f2797151bacf', 'bo', 42, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.326+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb02-7d09-897f-b31f6bb56e97', 'bo', 44, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.354+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb1d-7f2a-8dc5-cbf3667aa3cb', 'bo', 51, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.381+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb46-78fe-b662-53408f77e21f', 'bo', 53, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.422+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bb5b-782a-b0d5-0e33f31c2235', 'bo', 55, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.443+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bc18-7457-8cb8-9b1993772ef7', 'bo', 67, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.632+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-bc3d-70c5-a9ad-1ab177b7d4cc', 'bo', 68, '20f984af-c781-bb95-5032-7c3297e4691f', '2025-01-01 12:00:04.669+00', '2025-01-01 12:00:06.583+00', 'comment_reply', 'run', 'threads'),
	('acme', '019421bc-c406-764a-8b3b-c5b2f44e2e95', 'bo', 247, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.662+00', NULL, 'comment_mention', 'run', 'leavers'),
	('acme', '019421bc-c3f0-73fb-b653-63ba93334bef', 'ana', 244, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.64+00', '2025-01-01 12:00:07.331+00', 'comment_reply', 'run', 'leavers'),
	('acme', '019421bc-c6d8-7ec3-80c2-bf8c23714670', 'cy', 303, '5781b917-a8d6-251f-6177-ff27cc31cbda', '2025-01-01 12:00:07.384+00', NULL, 'comment_mention', 'run', 'keys'),
	('acme', '019421bc-c6d8-7ec3-80c2-bf8c23714670', 'ana', 304, '5781b917-a8d6-251f-6177-ff27cc31cbda', '2025-01-01 12:00:07.384+00', NULL, 'comment_mention', 'run', 'keys'),
	('βeta', '019421bc-d07c-7d66-af39-3a9c728f039b', 'cy', 17, '5781b917-a8d6-251f-6177-ff27cc31cbda', '2025-01-01 12:00:09.852+00', NULL, 'comment_mention', 'run', 'keys'),
	('βeta', '019421bc-d07c-7d66-af39-3a9c728f039b', 'ana', 18, '5781b917-a8d6-251f-6177-ff27cc31cbda', '2025-01-01 12:00:09.852+00', NULL, 'comment_mention', 'run', 'keys'),
	('acme', '019421bc-c4b0-71dd-8baa-b22e25fc258a', 'ana', 264, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.844+00', NULL, 'comment_mention', 'run', 'leavers'),
	('acme', '019421bc-c4cb-75fb-9f71-a736f4facdbd', 'leaver-2', 267, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.859+00', NULL, 'comment_reply', 'run', 'leavers'),
	('acme', '019421bc-c4e7-7f8d-8653-963d2e0d5586', 'leaver-2', 270, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.887+00', NULL, 'comment_mention', 'run', 'leavers'),
	('acme', '019421bc-c4e7-7f8d-8653-963d2e0d5586', 'bo', 271, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.887+00', NULL, 'comment_mention', 'run', 'leavers'),
	('acme', '019421bc-c4f0-7039-919a-a4574e53a4a0', 'ana', 272, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.896+00', NULL, 'comment_reply', 'run', 'leavers'),
	('acme', '019421bc-c4f0-7039-919a-a4574e53a4a0', 'bo', 273, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.896+00', NULL, 'comment_reply', 'run', 'leavers'),
	('acme', '019421bc-c4cb-75fb-9f71-a736f4facdbd', 'ana', 265, '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '2025-01-01 12:00:06.859+00', NULL, 'comment_reply', 'run', 'leavers');


--
-- Data for Name: readers; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.readers VALUES
	('acme', '20f984af-c781-bb95-5032-7c3297e4691f', 'cy', 2, 0, NULL, NULL),
	('acme', '576ccd25-6d12-b308-5852-d77311c37a9c', 'build-bot', 1, 0, NULL, NULL),
	('acme', '576ccd25-6d12-b308-5852-d77311c37a9c', 'guest', 1, 0, NULL, NULL),
	('acme', '576ccd25-6d12-b308-5852-d77311c37a9c', 'ana', 1, 0, NULL, NULL),
	('acme', '20f984af-c781-bb95-5032-7c3297e4691f', 'ana', 14, 0, NULL, NULL),
	('acme', 'a8b82eb7-bd7d-3aac-f506-d43a8d7d6b8d', 'bo', 1, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'ana', 1, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'bo', 1, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'cy', 1, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'muted-resource', 1, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'withdrew', 0, 0, NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'di', 1, 0, NULL, NULL),
	('acme', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'bo', 3, 0, NULL, NULL),
	('acme', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'ana', 2, 2, '2025-01-01 12:00:06.283+00', 201),
	('acme', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'cy', 1, 3, '2025-01-01 12:00:06.292+00', 202),
	('acme', '20f984af-c781-bb95-5032-7c3297e4691f', 'bo', 12, 16, '2025-01-01 12:00:04.915+00', 84),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'bo', 2, 0, NULL, NULL),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'ana', 2, 0, NULL, NULL),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'leaver-2', 3, 3, '2025-01-01 12:00:06.832+00', 256),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', '[erased]', 1, 0, NULL, NULL),
	('acme', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'cy', 1, 0, NULL, NULL),
	('acme', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'bo', 3, 0, NULL, NULL),
	('acme', '27a7d242-6e69-0759-fb82-a4118503b01d', 'bo', 1, 0, NULL, NULL),
	('acme', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 'bo', 0, 0, NULL, NULL),
	('βeta', '20f984af-c781-bb95-5032-7c3297e4691f', 'bo', 1, 0, NULL, NULL),
	('βeta', '20f984af-c781-bb95-5032-7c3297e4691f', 'ana', 1, 1, '2025-01-01 12:00:09.751+00', 4),
	('βeta', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'cy', 1, 0, NULL, NULL),
	('βeta', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'bo', 3, 0, NULL, NULL),
	('βeta', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 'bo', 0, 0, NULL, NULL),
	('lagging', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 'bo', 0, 0, NULL, NULL),
	('lagging', '20f984af-c781-bb95-5032-7c3297e4691f', 'cy', 1, 0, NULL, NULL),
	('lagging', '20f984af-c781-bb95-5032-7c3297e4691f', 'bo', 2, 0, NULL, NULL),
	('lagging', '20f984af-c781-bb95-5032-7c3297e4691f', 'ana', 2, 1, '2025-01-01 12:00:11.749+00', 4);


--
-- Data for Name: receipts; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.receipts VALUES
	('acme', '0c3132f2-c4bc-4ef5-fe9d-6b9908428de1', 'LPKI1zqDv4WvwKkbdGbTHw8hrIpY-NpYHJLGFR726gI', '019421bc-c3f9-7ee7-9553-b302c31e229f', '2127-01-01 09:51:40.351125+00'),
	('acme', '290e1aec-f0b0-edf2-b50a-7919a104a959', 'NcNgq0XG4fuCN8rIBv3vq6zn_4i8_4hq7gt2anL_vto', '019421bc-c4de-7075-b263-b6a5deb16303', '2127-01-01 09:51:40.580167+00'),
	('acme', 'eb8ee842-eff5-1634-6a73-5a8c8facd226', 'aFq9gzBp1trZ_uzARb4PWoz7weHdreVNNwQ0V67Xxds', '019421bc-c6c1-7158-8618-6663eb6cfa00', '2127-01-01 09:51:41.062784+00'),
	('acme', '1c494ce2-e8aa-6463-1cff-150d2fdf7728', 'aFq9gzBp1trZ_uzARb4PWoz7weHdreVNNwQ0V67Xxds', '019421bc-c6cf-7bb6-b58a-47736c5da6ff', '2127-01-01 09:51:41.076826+00'),
	('acme', '0cf52ac3-5bd9-a005-bd2e-eb69942f96ce', 'I8fqTi_ZGFoS5o7A9GyzxGiNsI5B1RT2O-1pNic6a5E', '019421bc-c6d8-7ec3-80c2-bf8c23714670', '2127-01-01 09:51:41.089189+00'),
	('acme', '9a0c0649-93a7-2a37-62d6-7b675d19fe55', 'Dc_8MOuRrwB1O4VbxIPvaNTAHSckRtBpbdAo6MInQr8', '019421bc-c6e3-752f-ba42-15bf735954f9', '2127-01-01 09:51:41.096693+00'),
	('acme', '278b1532-e441-f6ad-aa92-ca8873a1f43a', 'B0JtYyQx5fPN_qG76C8L9BXN60dWOgJ1AWkc53Xt7RE', '019421bc-c6fb-75dd-b9d5-e9e10f95311e', '2127-01-01 09:51:41.122442+00'),
	('acme', '4d5f4b80-c65b-3272-a3b5-142796bb05f4', 'fvj_TN9dL_ME7qGdY1i7r-IXKBSxnzebqx1rj4mN5pQ', '019421bc-c729-7991-b8a1-a4932fed0357', '2127-01-01 09:51:41.170004+00'),
	('βeta', 'eb8ee842-eff5-1634-6a73-5a8c8facd226', 'aFq9gzBp1trZ_uzARb4PWoz7weHdreVNNwQ0V67Xxds', '019421bc-d056-74a6-9847-ece706e4514c', '2127-01-01 09:51:43.516431+00'),
	('βeta', '1c494ce2-e8aa-6463-1cff-150d2fdf7728', 'aFq9gzBp1trZ_uzARb4PWoz7weHdreVNNwQ0V67Xxds', '019421bc-d066-750f-9156-bfeab928ee02', '2127-01-01 09:51:43.533132+00'),
	('βeta', '0cf52ac3-5bd9-a005-bd2e-eb69942f96ce', 'I8fqTi_ZGFoS5o7A9GyzxGiNsI5B1RT2O-1pNic6a5E', '019421bc-d07c-7d66-af39-3a9c728f039b', '2127-01-01 09:51:43.554161+00'),
	('βeta', '9a0c0649-93a7-2a37-62d6-7b675d19fe55', 'Dc_8MOuRrwB1O4VbxIPvaNTAHSckRtBpbdAo6MInQr8', '019421bc-d08b-738b-8fbe-ed075e7f8500', '2127-01-01 09:51:43.568705+00'),
	('βeta', '278b1532-e441-f6ad-aa92-ca8873a1f43a', 'B0JtYyQx5fPN_qG76C8L9BXN60dWOgJ1AWkc53Xt7RE', '019421bc-d0a7-702c-b7c9-38eb6f19ef2e', '2127-01-01 09:51:43.597366+00'),
	('βeta', '4d5f4b80-c65b-3272-a3b5-142796bb05f4', 'fvj_TN9dL_ME7qGdY1i7r-IXKBSxnzebqx1rj4mN5pQ', '019421bc-d0c3-70ae-8971-a51a431409a3', '2127-01-01 09:51:43.635511+00');


--
-- Data for Name: reply_counts; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.reply_counts VALUES
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 22),
	('acme', '019421bc-bbfc-752b-ac69-744d7f1e20bd', 2),
	('acme', '019421bc-bd05-7838-a603-60c52b3f09e8', 2),
	('acme', '019421bc-c16d-754a-9001-21eaa2494c4d', 4),
	('acme', '019421bc-c26e-7890-9dbf-06352bb064e9', 2),
	('acme', '019421bc-c28b-7a10-861b-c6ae6e2a9205', 1),
	('acme', '019421bc-c3dc-74c6-9b6f-3cd2f54cd5e7', 1),
	('acme', '019421bc-c4b0-71dd-8baa-b22e25fc258a', 1),
	('acme', '019421bc-c4e7-7f8d-8653-963d2e0d5586', 1),
	('βeta', '019421bc-d00c-7487-912f-5c9b440075a6', 1),
	('lagging', '019421bc-d7cf-75e0-bf35-b25f95e5e6d5', 3);


--
-- Data for Name: resources; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.resources VALUES
	('acme', '897ce373-0206-6943-f21d-03cfa1a88d2a', 0, 0, NULL, NULL, NULL, 'run', 'described', 'No comments yet', NULL),
	('acme', '5feabfd3-a99f-8a2c-f236-3c3610672604', 6, 3, '2025-01-01 12:00:06.34+00', 216, '2025-01-01 12:00:06.34+00', 'run', 'counts', NULL, NULL),
	('acme', '576ccd25-6d12-b308-5852-d77311c37a9c', 3, 1, '2025-01-01 12:00:04.906+00', 83, '2025-01-01 12:00:04.906+00', 'dataset', 'acme/データ:1', 'データセット', NULL),
	('acme', '20f984af-c781-bb95-5032-7c3297e4691f', 28, 3, '2025-01-01 12:00:04.915+00', 84, '2025-01-01 12:00:04.915+00', 'run', 'threads', 'Nightly run', 'https://app.example/runs/1'),
	('acme', 'a8b82eb7-bd7d-3aac-f506-d43a8d7d6b8d', 1, 1, '2025-01-01 12:00:04.954+00', 87, '2025-01-01 12:00:04.954+00', 'run', 'reactions', NULL, NULL),
	('acme', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 5, 1, '2025-01-01 12:00:06.236+00', 198, '2025-01-01 12:00:06.236+00', 'run', 'follows', NULL, NULL),
	('acme', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 8, 3, '2025-01-01 12:00:06.896+00', 261, '2025-01-01 12:00:06.896+00', 'run', 'leavers', NULL, NULL),
	('acme', '5781b917-a8d6-251f-6177-ff27cc31cbda', 4, 4, '2025-01-01 12:00:07.395+00', 301, '2025-01-01 12:00:07.419+00', 'run', 'keys', NULL, NULL),
	('acme', '27a7d242-6e69-0759-fb82-a4118503b01d', 1, 1, '2025-01-01 12:00:08.01+00', 323, '2025-01-01 12:00:08.01+00', 'run', 'github', NULL, NULL),
	('acme', '7000f69d-9f5c-a2bc-a43c-8dd71d98008d', 0, 0, NULL, NULL, NULL, 'run', 'webhooks', 'Two', NULL),
	('acme', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 0, 0, NULL, NULL, '2025-01-01 12:00:09.523+00', 'view', '1', NULL, NULL),
	('βeta', '20f984af-c781-bb95-5032-7c3297e4691f', 2, 1, '2025-01-01 12:00:09.751+00', 4, '2025-01-01 12:00:09.751+00', 'run', 'threads', NULL, NULL),
	('βeta', '5781b917-a8d6-251f-6177-ff27cc31cbda', 4, 4, '2025-01-01 12:00:09.867+00', 13, '2025-01-01 12:00:09.895+00', 'run', 'keys', NULL, NULL),
	('βeta', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 0, 0, NULL, NULL, '2025-01-01 12:00:11.234+00', 'view', '1', NULL, NULL),
	('lagging', '0210ad03-3de6-2613-ff3a-5a3d16a72489', 0, 0, NULL, NULL, '2025-01-01 12:00:11.79+00', 'view', '1', NULL, NULL),
	('lagging', '20f984af-c781-bb95-5032-7c3297e4691f', 5, 2, '2025-01-01 12:00:12.099+00', 18, '2025-01-01 12:00:12.099+00', 'run', 'threads', NULL, NULL);


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.revisions VALUES
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 1, '2025-01-01 12:00:04.037+00', 'Is this **expected**, @bo?'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 2, '2025-01-01 12:00:04.487+00', 'Is this regression expected, @bo?'),
	('acme', '019421bc-b9c5-7557-94a9-3cf5222ed784', 3, '2025-01-01 12:00:04.518+00', 'Is this regression expected, @bo and @cy?'),
	('acme', '019421bc-c179-7c91-8a68-69e8c5d6f5c5', 1, '2025-01-01 12:00:06.009+00', 'I do'),
	('acme', '019421bc-c4b0-71dd-8baa-b22e25fc258a', 1, '2025-01-01 12:00:06.832+00', 'Answered, by leaver-2'),
	('acme', '019421bc-c6e3-752f-ba42-15bf735954f9', 1, '2025-01-01 12:00:07.395+00', 'Once'),
	('βeta', '019421bc-d08b-738b-8fbe-ed075e7f8500', 1, '2025-01-01 12:00:09.867+00', 'Once'),
	('lagging', '019421bc-d916-7d12-8658-bb85fc6d4ca0', 1, '2025-01-01 12:00:12.054+00', 'Tells one now');


--
-- Data for Name: unread_counts; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.unread_counts VALUES
	('acme', 'auth0|42', 1),
	('acme', 'nobody-known', 1),
	('acme', 'build-bot', 2),
	('acme', 'guest', 2),
	('acme', 'follows-thread', 2),
	('acme', 'mentioned', 5),
	('acme', 'follows-resource', 2),
	('acme', 'mentioned-by-edit', 4),
	('acme', 'leaver-2', 2),
	('acme', 'bo', 9),
	('acme', 'ana', 20),
	('acme', 'cy', 8),
	('βeta', 'bo', 1),
	('βeta', 'ana', 1),
	('βeta', 'cy', 1),
	('lagging', 'bo', 1),
	('lagging', 'cy', 0);


--
-- Data for Name: unread_counts_by_resource; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.unread_counts_by_resource VALUES
	('acme', 'ana', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 11),
	('acme', 'auth0|42', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 1),
	('acme', 'cy', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 2),
	('acme', 'nobody-known', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 1),
	('acme', 'guest', '576ccd25-6d12-b308-5852-d77311c37a9c', 'dataset', 'acme/データ:1', 1),
	('acme', 'guest', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 1),
	('acme', 'cy', '576ccd25-6d12-b308-5852-d77311c37a9c', 'dataset', 'acme/データ:1', 3),
	('acme', 'build-bot', '576ccd25-6d12-b308-5852-d77311c37a9c', 'dataset', 'acme/データ:1', 2),
	('acme', 'mentioned-by-edit', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 4),
	('acme', 'bo', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 3),
	('acme', 'follows-resource', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 2),
	('acme', 'follows-thread', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 2),
	('acme', 'mentioned', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 5),
	('acme', 'bo', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'run', 'counts', 3),
	('acme', 'ana', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'run', 'counts', 2),
	('acme', 'cy', '5feabfd3-a99f-8a2c-f236-3c3610672604', 'run', 'counts', 2),
	('acme', 'leaver-2', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'run', 'leavers', 2),
	('acme', 'bo', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'run', 'leavers', 3),
	('acme', 'ana', 'b4cf5e32-c242-1798-b515-a1b2bb760db0', 'run', 'follows', 3),
	('acme', 'ana', '1b8a3202-c600-f392-84b1-e6b607aaa2c6', 'run', 'leavers', 3),
	('acme', 'ana', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'run', 'keys', 1),
	('acme', 'cy', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'run', 'keys', 1),
	('βeta', 'bo', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 1),
	('βeta', 'ana', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'run', 'keys', 1),
	('βeta', 'cy', '5781b917-a8d6-251f-6177-ff27cc31cbda', 'run', 'keys', 1),
	('lagging', 'bo', '20f984af-c781-bb95-5032-7c3297e4691f', 'run', 'threads', 1);


--
-- Data for Name: webhook_attempts; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.webhook_attempts VALUES
	('acme', '019421bc-ca16-76c3-8611-8365f122385a', 324, '2125-01-01 12:00:08.318+00', 7, 500, 'resource.described', 'It answered 500.'),
	('acme', '019421bc-ca16-76c3-8611-8365f122385a', 324, '2125-01-01 12:00:09.415+00', 3, 200, 'resource.described', NULL),
	('acme', '019421bc-ca16-76c3-8611-8365f122385a', 325, '2125-01-01 12:00:09.43+00', 2, 200, 'resource.described', NULL);


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.webhooks VALUES
	('acme', '019421bc-b78e-71e9-9dbf-5c2cc372b7ad', '2025-01-01 12:00:03.47+00', 'http://127.0.0.2:39491/hook', '{resource.purged,member.reactivated}', 'r9uqMp0ayT4OaZS+K7QN9iZKCOvazulEu/zAJ2kmbSmi74ED/isHRTDyQDmJyF9YQkv9Gvwyv3YIdl6X19ZGaN/QE4DusGQMnkWSD9ZU', NULL),
	('acme', '019421bc-ca16-76c3-8611-8365f122385a', '2025-01-01 12:00:08.214+00', 'http://127.0.0.2:39491/hook', '{resource.described}', 'Bs4zLT1Lyl/uZlKG7ClOtlWEUkFeR/Neoo/gGZA8dUvO0lMPOoWDZecNOPLe9UjAbMwF8klybPav82HFp7q8+ObcFlc0voB59Cr2g7Et', '{"expiresAt": "2025-01-02T12:00:09.504Z", "sealedSecret": "uoygoWSHTHtt3wFWQpRSfGzbd8f67wjOefvGjwo3Fh8VEaQ/IX6g0rSwT7mxnep7Tq1W367BzYT+2fGt1b+YfTcewDF6G7OA5FHx0BNI"}'),
	('βeta', '019421bc-cfda-7e3a-af50-ee68ac0f7b4a', '2025-01-01 12:00:09.69+00', 'http://127.0.0.2:39491/hook', '{resource.purged,member.reactivated}', '2eXUXTMRdDG4/zgiyb+cbq5mDXWvo6VXXu6RX7hFC/CSEKFpm+eoExLcm3+mvd4vPD622V5w8a86Q3phM08NPE7XMST2eWqDNRPC+YA/', NULL),
	('lagging', '019421bc-d7b1-7adf-b461-ee4ff2f8c888', '2025-01-01 12:00:11.697+00', 'http://127.0.0.2:39491/hook', '{resource.purged,member.reactivated}', 'JTDHFRbDvSAzGa5SSJklWrxv4oZz/o2v+OBAHcQE4i/KdmNMbdDboJH/2JFSFEQlmAailKVLX3+8vEdOb7vbHkL3gxcmUNyAYuS65A04', NULL);


--
-- Data for Name: workspaces; Type: TABLE DATA; Schema: threadline; Owner: -
--

INSERT INTO threadline.workspaces VALUES
	('acme', 329, 4, NULL, false),
	('βeta', 23, 0, NULL, false),
	('deleted', 9, 0, '2027-01-01 09:51:45.272899+00', true),
	('lagging', 18, 0, NULL, false);


--
-- Name: activities activities_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.activities
    ADD CONSTRAINT activities_pkey PRIMARY KEY (id, workspace);


--
-- Name: bars bars_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.bars
    ADD CONSTRAINT bars_pkey PRIMARY KEY (workspace, key);


--
-- Name: changes changes_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (workspace, seq);


--
-- Name: comments comments_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (id, workspace);


--
-- Name: consumer_cursors consumer_cursors_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.consumer_cursors
    ADD CONSTRAINT consumer_cursors_pkey PRIMARY KEY (workspace, consumer, member);


--
-- Name: consumers consumers_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.consumers
    ADD CONSTRAINT consumers_pkey PRIMARY KEY (consumer);


--
-- Name: follows follows_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.follows
    ADD CONSTRAINT follows_pkey PRIMARY KEY (resource_key, workspace, target, subject);


--
-- Name: github_actors github_actors_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_actors
    ADD CONSTRAINT github_actors_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_comments github_comments_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_comments
    ADD CONSTRAINT github_comments_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_connections github_connections_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_connections
    ADD CONSTRAINT github_connections_pkey PRIMARY KEY (workspace);


--
-- Name: github_enrichment github_enrichment_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_enrichment
    ADD CONSTRAINT github_enrichment_pkey PRIMARY KEY (workspace, "table", id);


--
-- Name: github_events github_events_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_events
    ADD CONSTRAINT github_events_pkey PRIMARY KEY (workspace, seq);


--
-- Name: github_items github_items_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_items
    ADD CONSTRAINT github_items_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_ledgers github_ledgers_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_ledgers
    ADD CONSTRAINT github_ledgers_pkey PRIMARY KEY (credential);


--
-- Name: github_links github_links_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_links
    ADD CONSTRAINT github_links_pkey PRIMARY KEY (resource_key, workspace, item);


--
-- Name: github_mirrors github_mirrors_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_mirrors
    ADD CONSTRAINT github_mirrors_pkey PRIMARY KEY (workspace);


--
-- Name: github_pushes github_pushes_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_pushes
    ADD CONSTRAINT github_pushes_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_quarantine github_quarantine_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_quarantine
    ADD CONSTRAINT github_quarantine_pkey PRIMARY KEY (workspace, hash);


--
-- Name: github_replays github_replays_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_replays
    ADD CONSTRAINT github_replays_pkey PRIMARY KEY (workspace, id);


--
-- Name: github_repositories github_repositories_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_repositories
    ADD CONSTRAINT github_repositories_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_runs github_runs_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_runs
    ADD CONSTRAINT github_runs_pkey PRIMARY KEY (workspace, id);


--
-- Name: github_sightings github_sightings_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_sightings
    ADD CONSTRAINT github_sightings_pkey PRIMARY KEY (key, workspace, type);


--
-- Name: github_sources github_sources_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_sources
    ADD CONSTRAINT github_sources_pkey PRIMARY KEY (workspace, repository_id);


--
-- Name: github_tallies github_tallies_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_tallies
    ADD CONSTRAINT github_tallies_pkey PRIMARY KEY (id, workspace, edition);


--
-- Name: github_tasks github_tasks_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_tasks
    ADD CONSTRAINT github_tasks_pkey PRIMARY KEY (workspace, repository_id, number, what);


--
-- Name: import_trials import_trials_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.import_trials
    ADD CONSTRAINT import_trials_pkey PRIMARY KEY (trial, id, workspace);


--
-- Name: members members_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.members
    ADD CONSTRAINT members_pkey PRIMARY KEY (workspace, subject);


--
-- Name: migrations_lock migrations_lock_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.migrations_lock
    ADD CONSTRAINT migrations_lock_pkey PRIMARY KEY (id);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);


--
-- Name: notifications notifications_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (comment_id, workspace, recipient);


--
-- Name: readers readers_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.readers
    ADD CONSTRAINT readers_pkey PRIMARY KEY (workspace, resource_key, subject);


--
-- Name: receipts receipts_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (workspace, key);


--
-- Name: reply_counts reply_counts_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.reply_counts
    ADD CONSTRAINT reply_counts_pkey PRIMARY KEY (workspace, root_id);


--
-- Name: resources resources_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.resources
    ADD CONSTRAINT resources_pkey PRIMARY KEY (workspace, key);


--
-- Name: revisions revisions_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (workspace, comment_id, version);


--
-- Name: unread_counts_by_resource unread_counts_by_resource_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.unread_counts_by_resource
    ADD CONSTRAINT unread_counts_by_resource_pkey PRIMARY KEY (workspace, recipient, resource_key);


--
-- Name: unread_counts unread_counts_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.unread_counts
    ADD CONSTRAINT unread_counts_pkey PRIMARY KEY (workspace, recipient);


--
-- Name: webhook_attempts webhook_attempts_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.webhook_attempts
    ADD CONSTRAINT webhook_attempts_pkey PRIMARY KEY (workspace, webhook_id, at, seq);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (workspace, id);


--
-- Name: workspaces workspaces_pkey; Type: CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (workspace);


--
-- Name: activities_by_resource; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX activities_by_resource ON threadline.activities USING btree (resource_key, workspace, created_at, seq);


--
-- Name: comments_by_anchor; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_by_anchor ON threadline.comments USING gin (metadata jsonb_path_ops) WHERE (metadata IS NOT NULL);


--
-- Name: comments_by_resource; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_by_resource ON threadline.comments USING btree (resource_key, workspace, created_at, seq);


--
-- Name: comments_by_thread; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_by_thread ON threadline.comments USING btree (parent_id, workspace, created_at, seq) WHERE (parent_id IS NOT NULL);


--
-- Name: comments_open; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_open ON threadline.comments USING btree (resource_key, workspace, created_at, seq) WHERE (NOT resolved);


--
-- Name: comments_resolved; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_resolved ON threadline.comments USING btree (resource_key, workspace, created_at, seq) WHERE resolved;


--
-- Name: comments_search; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_search ON threadline.comments USING gin (threadline.search_keys((workspace)::text, seq, terms, resolved));
ALTER INDEX threadline.comments_search ALTER COLUMN 1 SET STATISTICS 0;


--
-- Name: comments_top_level; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX comments_top_level ON threadline.comments USING btree (resource_key, workspace, created_at, seq) WHERE (parent_id IS NULL);


--
-- Name: consumer_cursors_due; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX consumer_cursors_due ON threadline.consumer_cursors USING btree (consumer, due_at) WHERE (due_at IS NOT NULL);


--
-- Name: github_actors_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_actors_by_parent ON threadline.github_actors USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: github_comments_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_comments_by_parent ON threadline.github_comments USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: github_enrichment_waiting; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_enrichment_waiting ON threadline.github_enrichment USING btree (workspace, active_at DESC) WHERE (state = ANY (ARRAY['pending'::text, 'retryable_failure'::text]));


--
-- Name: github_events_by_delivery; Type: INDEX; Schema: threadline; Owner: -
--

CREATE UNIQUE INDEX github_events_by_delivery ON threadline.github_events USING btree (delivery_id, workspace);


--
-- Name: github_events_by_text; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_events_by_text ON threadline.github_events USING gin (texts) WITH (gin_pending_list_limit='256') WHERE (texts IS NOT NULL);


--
-- Name: github_events_due; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_events_due ON threadline.github_events USING btree (retry_at) WHERE (retry_at IS NOT NULL);


--
-- Name: github_events_unapplied; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_events_unapplied ON threadline.github_events USING btree (status, workspace, seq) WHERE (status <> 'applied'::text);


--
-- Name: github_items_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_items_by_parent ON threadline.github_items USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: github_links_by_item; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_links_by_item ON threadline.github_links USING btree (item, workspace);


--
-- Name: github_pushes_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_pushes_by_parent ON threadline.github_pushes USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: github_quarantine_by_delivery; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_quarantine_by_delivery ON threadline.github_quarantine USING btree (delivery_id) WHERE (delivery_id IS NOT NULL);


--
-- Name: github_replays_unfinished; Type: INDEX; Schema: threadline; Owner: -
--

CREATE UNIQUE INDEX github_replays_unfinished ON threadline.github_replays USING btree (workspace) WHERE (due_at IS NOT NULL);


--
-- Name: github_repositories_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_repositories_by_parent ON threadline.github_repositories USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: github_sources_due; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_sources_due ON threadline.github_sources USING btree (next_poll_at);


--
-- Name: github_tallies_by_parent; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX github_tallies_by_parent ON threadline.github_tallies USING btree (parent, workspace, edition, created_at, seq) WHERE (parent IS NOT NULL);


--
-- Name: members_by_name; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX members_by_name ON threadline.members USING btree (workspace, sort_name, subject) WHERE (sort_name >= ''::text);


--
-- Name: notifications_read; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX notifications_read ON threadline.notifications USING btree (recipient, workspace, id) WHERE (read_at IS NOT NULL);


--
-- Name: notifications_read_by_resource; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX notifications_read_by_resource ON threadline.notifications USING btree (resource_key, workspace, recipient, id) WHERE (read_at IS NOT NULL);


--
-- Name: notifications_unread; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX notifications_unread ON threadline.notifications USING btree (recipient, workspace, id) WHERE (read_at IS NULL);


--
-- Name: notifications_unread_by_resource; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX notifications_unread_by_resource ON threadline.notifications USING btree (resource_key, workspace, recipient, id) WHERE (read_at IS NULL);


--
-- Name: resources_by_activity; Type: INDEX; Schema: threadline; Owner: -
--

CREATE INDEX resources_by_activity ON threadline.resources USING btree (workspace, last_at, last_seq) WHERE (comments > 0);


--
-- Name: comments count_added; Type: TRIGGER; Schema: threadline; Owner: -
--

CREATE TRIGGER count_added AFTER INSERT ON threadline.comments REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION threadline.count_added_comments();


--
-- Name: notifications count_added; Type: TRIGGER; Schema: threadline; Owner: -
--

CREATE TRIGGER count_added AFTER INSERT ON threadline.notifications REFERENCING NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION threadline.count_unread();


--
-- Name: notifications count_changed; Type: TRIGGER; Schema: threadline; Owner: -
--

CREATE TRIGGER count_changed AFTER UPDATE ON threadline.notifications REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows FOR EACH STATEMENT EXECUTE FUNCTION threadline.count_unread();


--
-- Name: comments count_removed; Type: TRIGGER; Schema: threadline; Owner: -
--

CREATE TRIGGER count_removed AFTER DELETE ON threadline.comments REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION threadline.count_removed_comments();


--
-- Name: notifications count_removed; Type: TRIGGER; Schema: threadline; Owner: -
--

CREATE TRIGGER count_removed AFTER DELETE ON threadline.notifications REFERENCING OLD TABLE AS old_rows FOR EACH STATEMENT EXECUTE FUNCTION threadline.count_unread();


--
-- Name: comments comments_parent_id_workspace_fkey; Type: FK CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.comments
    ADD CONSTRAINT comments_parent_id_workspace_fkey FOREIGN KEY (parent_id, workspace) REFERENCES threadline.comments(id, workspace) ON DELETE CASCADE;


--
-- Name: github_tasks github_tasks_workspace_repository_id_fkey; Type: FK CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.github_tasks
    ADD CONSTRAINT github_tasks_workspace_repository_id_fkey FOREIGN KEY (workspace, repository_id) REFERENCES threadline.github_sources(workspace, repository_id) ON DELETE CASCADE;


--
-- Name: notifications notifications_comment_id_workspace_fkey; Type: FK CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.notifications
    ADD CONSTRAINT notifications_comment_id_workspace_fkey FOREIGN KEY (comment_id, workspace) REFERENCES threadline.comments(id, workspace) ON DELETE CASCADE;


--
-- Name: revisions revisions_comment_id_workspace_fkey; Type: FK CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.revisions
    ADD CONSTRAINT revisions_comment_id_workspace_fkey FOREIGN KEY (comment_id, workspace) REFERENCES threadline.comments(id, workspace) ON DELETE CASCADE;


--
-- Name: webhook_attempts webhook_attempts_workspace_webhook_id_fkey; Type: FK CONSTRAINT; Schema: threadline; Owner: -
--

ALTER TABLE ONLY threadline.webhook_attempts
    ADD CONSTRAINT webhook_attempts_workspace_webhook_id_fkey FOREIGN KEY (workspace, webhook_id) REFERENCES threadline.webhooks(workspace, id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


