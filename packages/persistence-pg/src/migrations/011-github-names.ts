const PROJECTED = ["repositories", "actors", "items", "comments", "pushes", "tallies"];

export const githubNames = /* sql */ `
-- A rebuild fills a new version of a table beside the live one.
${PROJECTED.map((name) => `alter table threadline.github_${name} rename column edition to version;`).join("\n")}
alter table threadline.github_mirrors rename column editions to live_versions;
alter table threadline.github_mirrors rename column last_edition to last_version;
alter table threadline.github_mirrors rename column draft to rebuild_version;

alter table threadline.github_sightings rename to github_digests;
alter index threadline.github_sightings_pkey rename to github_digests_pkey;

alter table threadline.github_sources rename column asked to pending_change;
alter table threadline.github_tasks rename column what to target;
`;
