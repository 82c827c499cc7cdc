import { fullNameOf, FIRST_REPOSITORY as repositoryId } from "../../../workload/github/things.ts";
import type { Script } from "../script.ts";

export const github: Record<string, Script> = {
  async "github-items"({ time, ref, random }) {
    await time("listGitHubRepositories", {});
    await time("listGitHubPushes", { limit: 50 });
    const { items } = await time("listGitHubItems", { repositoryId, state: "closed", limit: 50 });
    const { number } = random.pick(items);
    await time("listGitHubComments", { repositoryId, number }, { mayBeEmpty: true });
    await time("linkGitHubItem", { ...ref, url: `https://github.com/${fullNameOf(repositoryId)}/issues/${number}` });
    await time("unlinkGitHubItem", { ...ref, repositoryId, number });
  },

  async "github-upkeep"({ time }) {
    await time("setGitHubConnection", { webhookSecret: "shared-with-github" });
    await time("getGitHubStatus", {}, { mayBeEmpty: true });
    await time("listGitHubDeliveries", { limit: 50 });
    await time("listGitHubQuarantine", {}, { mayBeEmpty: true });
    await time("listGitHubRuns", {}, { mayBeEmpty: true });
    const { replays } = await time("listGitHubReplays", {});
    await time("getGitHubReplay", { id: replays[0]?.id as string });
    await time("deleteGitHubConnection", {});
  },
};
