import type { Member } from "@threadline/domain";
import { type Expression, type RawBuilder, sql } from "kysely";

/** A column with the profiles of an array of subjects, for a statement that spares a round trip by bringing them. */
export function profilesOf(
  workspace: string | Expression<string>,
  subjects: Expression<unknown>,
): RawBuilder<Member[] | null> {
  return sql`(
    select json_strip_nulls(json_agg(profile)) from unnest(${subjects}) as named, lateral (
      select subject, name, picture, agent from threadline.members where workspace = ${workspace} and subject = named offset 0
    ) profile
  )`;
}
