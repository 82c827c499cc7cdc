import { define } from "../../common/define.ts";
import { GitHubLinks } from "./github-links.ts";

export { githubEntry } from "./github-entries.ts";
export { githubStyles } from "./github-styles.ts";

define("github-links", GitHubLinks);
