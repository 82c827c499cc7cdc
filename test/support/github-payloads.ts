// Small payloads in GitHub's shapes. Times are seconds after an arbitrary start.

export const at = (seconds: number) =>
  new Date(Date.UTC(2024, 0, 1) + seconds * 1000).toISOString().replace(".000", "");
export const iso = (seconds: number) => new Date(at(seconds)).toISOString();

export type Event = [name: string, payload: Record<string, unknown>];

export const user = (id = 7, login = "octo") => ({
  id,
  login,
  type: "User",
  avatar_url: `https://avatars.example/${id}`,
});

export function repository(id = 1, fields = {}) {
  const full_name = `acme/repo${id}`;
  return {
    id,
    full_name,
    html_url: `https://github.com/${full_name}`,
    created_at: at(0),
    updated_at: at(0),
    ...fields,
  };
}

export function issue(updated: number, fields = {}) {
  const times = { created_at: at(0), updated_at: at(updated), closed_at: null };
  return { number: 1, title: "Title", body: "Body", state: "open", user: user(), labels: [], ...times, ...fields };
}

export function comment(updated: number, fields = {}) {
  return { id: 100, body: "Comment", user: user(), created_at: at(1), updated_at: at(updated), ...fields };
}

export function review(fields = {}) {
  return { id: 100, body: "Review", state: "approved", user: user(), submitted_at: at(1), ...fields };
}

export const MERGED = { state: "closed", merged: true, merged_at: at(10), closed_at: at(10) };

export function event(name: string, action: string | undefined, parts: object): Event {
  return [name, { action, repository: repository(), sender: user(), ...parts }];
}

export const issues = (action: string, snapshot: object, parts = {}) =>
  event("issues", action, { issue: snapshot, ...parts });

export const pullRequest = (action: string, snapshot: object) =>
  event("pull_request", action, { pull_request: snapshot });

export const issueComment = (action: string, snapshot: object, parts = {}) =>
  event("issue_comment", action, { issue: issue(0), comment: snapshot, ...parts });

export const reviewComment = (action: string, snapshot: object, pull = issue(0)) =>
  event("pull_request_review_comment", action, { pull_request: pull, comment: snapshot });

export const reviewed = (action: string, snapshot: object, pull = issue(0)) =>
  event("pull_request_review", action, { pull_request: pull, review: snapshot });

export function push(pushed: number, repositoryFields = {}) {
  const times = { created_at: Date.parse(at(0)) / 1000, pushed_at: Date.parse(at(pushed)) / 1000 };
  const shas = { before: "a".repeat(40), after: String(pushed).padStart(40, "b") };
  return event("push", undefined, {
    ref: "refs/heads/main",
    ...shas,
    repository: repository(1, { ...times, ...repositoryFields }),
  });
}

/** Issue 1 of repository 1 becomes issue 9 of repository 2. */
export function transfer(fields = {}): Event[] {
  const moved = issue(20, { number: 9, ...fields });
  return [
    issues("transferred", issue(20, fields), { changes: { new_issue: moved, new_repository: repository(2) } }),
    issues("opened", moved, { repository: repository(2) }),
  ];
}
