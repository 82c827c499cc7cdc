import type pg from "pg";

const CHECKPOINT_AFTER_BYTES = 16 * 1024 * 1024;

/** PGlite has no background workers. Without this its log would grow for ever and its statistics would stay empty. */
export async function keepHouse(pool: pg.Pool): Promise<void> {
  const neglected = await pool.query<{ name: string }>(`
    select relid::regclass::text as name
    from pg_stat_user_tables join pg_class on pg_class.oid = relid
    where n_dead_tup + n_mod_since_analyze > 500 + reltuples / 5`);
  for (const { name } of neglected.rows) await pool.query(`vacuum (analyze) ${name}`);

  const overdue = await pool.query(
    "select from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > $1",
    [CHECKPOINT_AFTER_BYTES],
  );
  if (overdue.rows.length > 0) await pool.query("checkpoint");
}
