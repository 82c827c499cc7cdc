import { isFullName } from "@threadline/domain";
import type { Poll } from "./poll.ts";
import type { Answer } from "./requester.ts";

/** Makes sure that the name is still this repository's, since names change and get reused. */
export async function readRepository(poll: Poll): Promise<void> {
  const { source, cursors } = poll.leased;
  // A repository that was deleted and restored has its old ETag.
  const etag = source.failures > 0 || poll.isSweepDue ? undefined : cursors.repositoryEtag;
  let answer = await poll.get("", { etag, expected: [404] });
  if (answer.status === 304) return;
  if (repositoryIn(answer).id !== source.repositoryId) answer = await poll.get(`/repositories/${source.repositoryId}`);

  const { full_name: fullName = "" } = repositoryIn(answer);
  if (isFullName(fullName)) source.fullName = fullName;
  await poll.commit([poll.fetched("repository", answer, { repository: answer.body })], {
    advance: { repositoryEtag: answer.etag },
  });
}

export function repositoryIn({ body }: Answer): { id?: number; full_name?: string; has_issues?: boolean } {
  return body ?? {};
}
